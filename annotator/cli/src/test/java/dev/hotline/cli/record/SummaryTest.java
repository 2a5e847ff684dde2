package dev.hotline.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.api.Analysis;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest extends InWorkspace {
  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the suggested command is quoted for sh")
  void summaryIsAsItsFile() throws Exception {
    Acme.writeTo(project);
    Golden.check("summary.txt", summaryOf("profile.hotline"), project);
  }

  @ParameterizedTest
  @ValueSource(strings = {"quickfix", "stack"})
  void linkedFormsAreTheReports(String format) throws Exception {
    Acme.writeTo(project);
    assertThat(summaryOf("profile.hotline", "--format", format))
        .contains(" CPU time\n" + hotline("report", "--format", format).out() + "hotline: ");
  }

  @Test
  void formatNonePrintsNothing() throws Exception {
    Acme.writeTo(project);
    assertThat(summaryOf("profile.hotline", "--format", "none")).isEmpty();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the suggested command is quoted for sh")
  void suggestedCommandQuotesItsNames() throws Exception {
    new Recorded().add(1, "A.f:1").writeTo(project.path("-it's $(x)"));
    assertThat(summaryOf("-it's $(x)", "-d", "a b;c"))
        .endsWith("hotline annotate --source -t 1 -d 'a b;c' './-it'\\''s $(x)'\n");
  }

  @Test
  void saysWhenTheJitLeadsAndWhereTheWarmUpEnds() throws Exception {
    Recorded run = new Recorded();
    for (int millis = 0; millis < 3000; millis += 100) {
      run.atMillis(millis).on("main").add(100, "A.f:1");
      run.on("C2 CompilerThread0").add(millis < 1800 ? 100 : 0, "compile");
    }
    run.writeTo(project.path("p"));

    assertThat(summaryOf("p")).containsPattern("37.5% +JIT").contains("warm-up", "--from 1800ms");
  }

  @Test
  void briefWarmUpIsNotWorthAWord() throws Exception {
    Recorded run = new Recorded().on("C2 CompilerThread0").add(400, "compile");
    run.atMillis(500).on("main").add(600, "A.f:1").writeTo(project.path("p"));

    assertThat(summaryOf("p")).doesNotContain("warm-up");
  }

  private String summaryOf(String profile, String... options) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Command run = new RunCommand();
    Summary summary =
        new Summary(new Arguments(run, run.options(), List.of(options)), project.console(out, err));
    try (Analysis analysis = summary.open(Path.of(profile))) {
      summary.print(analysis, Path.of(profile));
    }
    assertThat(out.size()).isZero();
    return err.toString(UTF_8);
  }
}

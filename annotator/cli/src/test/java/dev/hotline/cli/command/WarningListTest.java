package dev.hotline.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class WarningListTest extends InWorkspace {
  @Test
  void threeThatChangeAFigureAreShownAndVerboseHasAll() throws IOException {
    project.record(
        new Recorded()
            .fact(Fact.ENGINE, "timer")
            .fact(Fact.WARNING, "it rained; wait")
            .lost(50)
            .killed()
            .add(90, "org.zip.Zip.f:1"));

    assertThat(hotline("report").err().lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("hotline: warning: it rained; wait"),
            line -> assertThat(line).contains("safepoints").hasSizeLessThan(120),
            line -> assertThat(line).contains("were lost").endsWith("(--verbose has 2 more)"));
    assertThat(hotline("report", "--verbose").err().lines())
        .hasSize(6)
        .anyMatch(line -> line.contains("no source for org/zip/Zip.java: looked in"));
    assertThat(jsonReport().json().get("warnings")).hasSize(5);
  }

  @Test
  void theUsersOwnJarIsNotToBeFetched() throws IOException {
    project.record(
        new Recorded()
            .type("org.zip.Zip", "Zip.java", "file:/srv/zip-1.2.jar")
            .add(900, "org.zip.Zip.f:1"));

    assertThat(hotline("annotate", "--own", "com.*").err()).contains("mvn dependency:sources");
    assertThat(hotline("annotate", "--own", "org.*").err())
        .endsWith("name the directory with --search-dirs\n");
  }

  @Test
  void aMissingSourceMattersWhereItIsTheUsersOrIsToBeListed() throws IOException {
    project.record(new Recorded().add(900, "org.zip.Zip.f:1"));

    assertThat(hotline("report").err()).isEmpty();
    assertThat(hotline("report", "--own", "org.*").err())
        .contains("no source for org/zip/Zip.java");
    assertThat(hotline("annotate").err()).contains("no source for org/zip/Zip.java");
  }
}

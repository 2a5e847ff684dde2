package dev.hotline.annotator.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkedLinesTest extends InWorkspace {
  @ParameterizedTest
  @ValueSource(strings = {"quickfix", "stack"})
  void formIsAsItsFile(String format) throws IOException {
    Acme.writeTo(project);
    Golden.check("report-" + format + ".txt", hotline("report", "--format", format).out(), project);
  }

  @ParameterizedTest
  @CsvSource({
    "Sort.quick, 1",
    "Sort$1.run, 1",
    "Sort.quickSort, 2",
    "Sort$SortTask.run, 2",
    "Other.f, 2"
  })
  void frameThatNetBeansWouldMisreadGetsASecondOne(String method, int frames) throws IOException {
    project.record(
        new Recorded()
            .type("a." + method.split("\\.")[0], "Sort.java", "")
            .add(900, "a." + method + ":3"));

    assertThat(hotline("report", "--format", "stack").out().lines().skip(1))
        .hasSize(frames)
        .startsWith("\tat a." + method + "(Sort.java:3)")
        .endsWith("\tat a." + (frames == 1 ? method : "Sort._") + "(Sort.java:3)");
  }

  @Test
  void fileInAnArchiveIsNoLink() throws IOException {
    project.zip("s.zip", Map.of("A.java", "f();"));
    project.record(new Recorded().add(900, "A.f:1"));
    assertThat(hotline("report", "--format", "quickfix", "-d", "s.zip").out())
        .isEqualTo("100.0% A.f (line 1 of " + project.path("s.zip") + "!/A.java)\n");
  }

  @ParameterizedTest
  @CsvSource({"quickfix, 1", "stack, 2"})
  void nameCannotStartALineOfItsOwn(String format, int lines) throws IOException {
    project.write("A.java", "f();");
    project.record(new Recorded().add(900, "A.f\n/etc/x\u001b:1"));
    assertThat(hotline("report", "--format", format).out())
        .hasLineCount(lines)
        .doesNotContain("\u001b");
  }
}

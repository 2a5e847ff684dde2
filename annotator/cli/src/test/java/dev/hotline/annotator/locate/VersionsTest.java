package dev.hotline.annotator.locate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VersionsTest extends InWorkspace {
  private Path older;
  private Path newer;

  @BeforeEach
  void compileBoth() throws IOException {
    older = compile("older", "class A { void f(int x) {\nx += 1;\nx += 2;\n\n}}");
    newer = compile("newer", "class A { void f(int x) {\nx *= 1;\n\nx *= 2;\n}}");
  }

  private Path compile(String module, String source) throws IOException {
    return project.compile(
        project.write(module + "/src/A.java", source), module + "/target/classes");
  }

  @Test
  void lineThatOnlyOneVersionHasTellsWhichRan() throws IOException {
    project.record(
        new Recorded()
            .classFile(older, "A")
            .classFile(newer, "A")
            .add(600, "A.f(I)V:3")
            .add(400, "A.f(I)V:4"));
    Outcome report = hotline("report");

    assertThat(report.out())
        .containsPattern("600 .* A.java:3 \\[older] +x \\+= 2;")
        .containsPattern("400 .* A.java:4 \\[newer] +x \\*= 2;");
    assertThat(report.err()).isEmpty();
    assertThat(jsonReport().json().get("lines").findValuesAsText("version"))
        .containsExactly("older", "newer");
    assertThat(hotline("export").out().lines()).containsOnly("A.f [older] 600", "A.f [newer] 400");
    assertThat(hotline("annotate", "-o", "out").err()).contains("wrote 2 files");
    assertThat(project.read("out/[older]/A.java")).contains("600 60.0000 :x += 2;");
    assertThat(project.read("out/[newer]/A.java")).contains("400 40.0000 :x *= 2;");
  }

  @Test
  void sampleThatFitsBothIsGivenToNeither() throws IOException {
    project.record(
        new Recorded()
            .classFile(older, "A")
            .classFile(newer, "A")
            .add(600, "A.f(I)V:3")
            .add(400, "A.f(I)V:2"));
    Outcome report = hotline("report");

    assertThat(report.out()).contains("A.java:3 [older]").doesNotContain("A.java:2 [");
    assertThat(report.err()).contains("different versions of A ran", "(400 do not)");
  }

  @Test
  void fewSamplesThatFitBothAreNotWarnedOf() throws IOException {
    project.record(
        new Recorded()
            .classFile(older, "A")
            .classFile(newer, "A")
            .add(990, "A.f(I)V:3")
            .add(10, "A.f(I)V:2"));
    Outcome report = hotline("report");

    assertThat(report.out()).contains("A.java:2 ").doesNotContain("A.java:2 [");
    assertThat(report.err()).isEmpty();
  }

  @Test
  void recordingTellsWhichRan() throws IOException {
    project.record(new Recorded().classFile(older, "A").add(600, "A.f(I)V:2"));
    project.record(new Recorded().classFile(newer, "A").add(400, "A.f(I)V:2"));

    assertThat(hotline("report").out())
        .containsPattern("600 .* A.java:2 \\[older] +x \\+= 1;")
        .containsPattern("400 .* A.java:2 \\[newer] +x \\*= 1;");
  }

  @Test
  void fileThatDescribesNoClassBorrowsNoVersionFromTheNext() throws IOException {
    new Recorded().fact(Fact.NO_CODE, "foreign").add(100, "A.f(I)V:4").writeTo(project.path("a"));
    new Recorded().classFile(older, "A").add(600, "A.f(I)V:2").writeTo(project.path("b"));
    new Recorded().classFile(newer, "A").add(400, "A.f(I)V:2").writeTo(project.path("c"));

    assertThat(hotline("report", "a", "b", "c").out())
        .containsPattern("600 .* A.java:2 \\[older]")
        .containsPattern("400 .* A.java:2 \\[newer]")
        .containsPattern("100 .* A.java:4 \\[newer]");
  }

  @Test
  void eachJdkHasItsOwnSources() throws IOException {
    for (Path classes : new Path[] {older, newer}) {
      String release = classes.equals(older) ? "17.0.99" : "21.0.99";
      elsewhere.write(release + "/release", "JAVA_VERSION=" + release);
      elsewhere.zip(
          release + "/lib/src.zip",
          Map.of("A.java", Files.readString(classes.resolve("../../src/A.java"))));
      ClassBytes file = new ClassBytes("A", Files.readAllBytes(classes.resolve("A.class")));
      project.record(
          new Recorded()
              .fact(Fact.JAVA_VERSION, release)
              .fact(Fact.JAVA_HOME, elsewhere.path(release))
              .block(new ClassInfo("A", "A.java", "", "jrt:/java.base", file.hash(), Set.of()))
              .block(file)
              .add(500, "A.f(I)V:2"));
    }
    assertThat(hotline("report").out())
        .containsPattern("\\[17.0.99] +x \\+= 1;")
        .containsPattern("\\[21.0.99] +x \\*= 1;");
  }
}

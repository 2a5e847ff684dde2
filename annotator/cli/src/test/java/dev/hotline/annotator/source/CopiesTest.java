package dev.hotline.annotator.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of several sources of one class is shown. The recorded JVM is of release 21. */
class CopiesTest extends InWorkspace {
  private static final String FRESH =
      """
      class C {
        int f(int x) {
          return Math.abs(x);
        }
      }
      """;

  private void recordCompiled() throws IOException {
    Path classes = elsewhere.compile(elsewhere.write("C.java", FRESH), "classes");
    project.record(new Recorded().classFile(classes, "C").add(900, "C.f(I)I:3"));
  }

  private static void assertShows(Outcome annotate, String line) {
    assertThat(annotate.out()).contains("900 100.000 :" + line);
    assertThat(annotate.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"a, b, copies", "b, a, copies", "a, b, 'copies/b,copies/a'"})
  void staleCopyIsPassedOver(String fresh, String stale, String dirs) throws IOException {
    project.write("copies/" + fresh + "/C.java", FRESH);
    project.write("copies/" + stale + "/C.java", "\n\n" + FRESH);
    recordCompiled();
    assertShows(hotline("annotate", "-d", dirs), "    return Math.abs(x);");
  }

  @ParameterizedTest
  @CsvSource({"a, b", "b, a"})
  void namesTellCopiesWhoseLinesAreAlike(String fresh, String other) throws IOException {
    project.write("copies/" + fresh + "/C.java", FRESH);
    project.write("copies/" + other + "/C.java", FRESH.replace("abs", "negateExact"));
    recordCompiled();
    assertShows(hotline("annotate", "-d", "copies"), "    return Math.abs(x);");
  }

  @ParameterizedTest
  @ValueSource(strings = {"META-INF/versions/", "src/main/java", "src/main/java-", "src/java"})
  void jarsClassIsOfTheLatestReleaseThatTheJvmHas(String prefix) throws IOException {
    Map<String, String> sources = new HashMap<>(Map.of("a/C.java", "package a;\nbase();\n"));
    for (int release : new int[] {9, 17, 22}) {
      sources.put(prefix + release + "/a/C.java", "package a;\nsince" + release + "();\n");
    }
    project.zip("lib-sources.jar", sources);
    Path jar = project.zip("lib.jar", Map.of("META-INF/MANIFEST.MF", "Multi-Release: true\n"));
    project.record(
        new Recorded().type("a.C", "C.java", jar.toUri().toString()).add(900, "a.C.f:2"));
    assertShows(hotline("annotate"), "since17();");

    project.zip("lib.jar", Map.of("META-INF/MANIFEST.MF", "Created-By: a shader\n"));
    assertShows(hotline("annotate"), "base();");
  }

  @ParameterizedTest
  @CsvSource({
    "target/classes/, base",
    "target/classes/META-INF/versions/17/, later",
    "build/classes/java/java17/, later",
    "target/gone.jar, later"
  })
  void projectsClassIsOfTheReleaseOfItsOutput(String output, String call) throws IOException {
    project.write("src/main/java/a/C.java", "package a;\nbase();\n");
    project.write("src/main/java17/a/C.java", "package a;\nlater();\n");
    project.record(
        new Recorded().type("a.C", "C.java", project.root().toUri() + output).add(900, "a.C.f:2"));
    assertShows(hotline("annotate"), call + "();");
  }
}

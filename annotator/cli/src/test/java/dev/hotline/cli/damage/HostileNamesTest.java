package dev.hotline.cli.damage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names in a profile lead to no file outside the search paths, and to none outside {@code -o}. */
class HostileNamesTest extends InWorkspace {
  private static final String SECRET = "secret";

  private static Frame frameOf(String className) {
    return new Frame(new Method(className, "f", "()V"), 0, 1, FrameKind.JAVA);
  }

  private static ClassInfo mapped(String name, String fileName, String path) {
    String smap =
        "SMAP\nA.kt\nKotlin\n*S Kotlin\n*F\n+ 1 %s\n%s\n*L\n1#1:1\n*E\n".formatted(fileName, path);
    return new ClassInfo(name, name + ".kt", smap, "", 1, Set.of());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../else where/",
        "../../else where/",
        "a/../../else where/",
        "..\\else where\\",
        "..\\..\\else where\\",
        "....//else where/",
        ".\0./else where/",
        "ELSEWHERE/",
        "/ELSEWHERE/",
        "C:ELSEWHERE/",
        "file:ELSEWHERE/",
        "ELSEWHERE/Far.java\0"
      })
  void aPathInAnyName(String spelling) throws IOException {
    String path = spelling.replace("ELSEWHERE", elsewhere.root().toString());
    elsewhere.write("Far.java", SECRET);
    project.record(
        new Recorded()
            .fact(Fact.MAIN_CLASS, path + "Far")
            .add(1, frameOf(path + "Far"))
            .type("A", path + "Far.java", "")
            .add(1, frameOf("A"))
            .block(mapped("B", path + "Far.java", "B"))
            .add(1, frameOf("B"))
            .block(mapped("C", "Far.java", path + "Far"))
            .add(1, frameOf("C"))
            .type("D", "", "file:/gone/" + path.replace("/", "%2F") + "Far.kts")
            .add(1, frameOf("D")));
    // A JDK's version labels a file that ran in two, and the label is a directory under -o.
    for (String version : List.of(path, path + "Far")) {
      project.record(
          new Recorded()
              .fact(Fact.JAVA_VERSION, version)
              .block(new ClassInfo("E", "E.java", "", "jrt:/java.base", version.length(), Set.of()))
              .add(1, frameOf("E")));
    }
    List<Path> before = filesOutsideTheOutput();

    assertThat(hotline("annotate", "-d", ".").out()).doesNotContain(SECRET);
    assertThat(hotline("annotate", "-o", "out").err()).contains("wrote ");
    assertThat(filesOutsideTheOutput()).isEqualTo(before);
    assertThat(elsewhere.read("Far.java")).isEqualTo(SECRET);
  }

  private List<Path> filesOutsideTheOutput() throws IOException {
    try (Stream<Path> files = Files.walk(project.root().getParent())) {
      return files.filter(file -> !file.startsWith(project.path("out"))).sorted().toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"origin", "launch", "working directory", "project", "source root"})
  void aRecordedPlaceGivesSourcesAndNoOtherFile(String place) throws IOException {
    for (String name : List.of("id_rsa", "Near.java")) {
      Path file = elsewhere.write("src/" + name, SECRET);
      Files.createDirectories(elsewhere.path("target/classes"));
      Path origin =
          switch (place) {
            case "origin" -> elsewhere.path("target/../src");
            case "project" -> elsewhere.path("target/classes");
            case "source root" -> elsewhere.write("src/a/Main.java", "");
            default -> project.path("gone");
          };
      new Recorded()
          .fact(Fact.MAIN_SOURCE, place.equals("launch") ? project.root().relativize(file) : "")
          .fact(Fact.WORKING_DIRECTORY, place.equals("working directory") ? file.getParent() : "")
          .type("A", name, origin.toUri().toString())
          .add(1, "A.f:1")
          .writeTo(project.path(name + ".hotline"));
    }
    Outcome other = hotline("annotate", "id_rsa.hotline");

    assertThat(hotline("annotate", "Near.java.hotline").out()).contains(SECRET);
    assertThat(other.out()).doesNotContain(SECRET);
    assertThat(other.err()).contains("no source for id_rsa", "--search-dirs");
    assertThat(hotline("annotate", "-d", "../else where", "id_rsa.hotline").out()).contains(SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jar:", "/", "../", "a.jar!/", "/repository/", "-1"})
  void aLongOrigin(String piece) throws IOException {
    project.record(
        new Recorded()
            .type("A", "A.java", "jar:" + piece.repeat(9000) + "file:/gone/a.jar")
            .add(1, "A.f:1"));

    assertThat(hotline("annotate").out()).contains("A.java");
  }

  @Test
  void aLaunchedScriptMayHaveAnyName() throws IOException {
    Path script = elsewhere.write("tool", "#!/usr/bin/java --source 17\nclass A { work(); }\n");
    project.record(
        new Recorded().fact(Fact.MAIN_SOURCE, script).type("A", "tool", "").add(1, "A.f:2"));

    assertThat(hotline("annotate").out()).contains("work();");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPipeInARecordedPlaceIsNotOpened() throws Exception {
    ProcessBuilder mkfifo = new ProcessBuilder("mkfifo", "lib-1.jar", "release", "tool", "A.java");
    assertThat(mkfifo.directory(elsewhere.root().toFile()).start().waitFor()).isZero();
    project.record(
        new Recorded()
            .fact(Fact.JAVA_HOME, elsewhere.root())
            .fact(Fact.WORKING_DIRECTORY, elsewhere.root())
            .fact(Fact.MAIN_SOURCE, "tool")
            .type("A", "A.java", elsewhere.path("lib-1.jar").toUri().toString())
            .type("B", "tool", "")
            .add(1, "A.f:1")
            .add(1, "B.f:1")
            .add(1, "java.util.List.of:1"));

    assertThat(hotline("annotate", "--verbose").err())
        .contains("for A.java", "for tool", "no release file");
  }
}

package dev.hotline.annotator.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code -o} may and may not write. */
class OutputTest extends InWorkspace {
  private static final String MAIN = "src/main/java/com/acme/Main.java";
  private static final String SCAN = "src/main/java/com/acme/Scan.java";

  @BeforeEach
  void record() throws IOException {
    Acme.writeTo(project);
  }

  @Test
  void sourceRootIsRefusedBeforeAnythingIsWritten() throws IOException {
    Files.delete(project.path(SCAN));
    String before = project.read(MAIN);

    hotline("annotate", "-o", "src/main/java").assertFailed(1, "will not overwrite", "Main.java");
    assertThat(project.read(MAIN)).isEqualTo(before);
    assertThat(project.path(SCAN)).doesNotExist();
  }

  @Test
  void linkToASourceIsRefused() throws IOException {
    Files.createDirectories(project.path("out/com/acme"));
    Files.createSymbolicLink(project.path("out/com/acme/Scan.java"), project.path(SCAN));

    hotline("annotate", "-o", "out").assertFailed(1, "will not write");
    assertThat(project.read(SCAN)).startsWith("package");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "not-there"})
  void linkOutOfTheDirectoryIsRefused(String target) throws IOException {
    Files.createDirectory(project.path("out"));
    Files.createSymbolicLink(project.path("out/com"), elsewhere.path(target));

    hotline("annotate", "-o", "out").assertFailed(1, "leads out of");
    assertThat(elsewhere.root()).isEmptyDirectory();
  }

  @Test
  void directoryItselfMayBeALink() throws IOException {
    Files.createSymbolicLink(project.path("out"), elsewhere.root());
    assertThat(hotline("annotate", "-o", "out").exit()).isZero();
    assertThat(elsewhere.path("com/acme/Scan.java")).exists();
  }

  @Test
  void namesInAProfileCannotLeadOutOfTheDirectory() throws IOException {
    String far = elsewhere.root() + "/B";
    new Recorded()
        .type("A", "../../else where/A.java", "")
        .type("C", "..", "")
        .add(1, "A.f:1")
        .add(1, far + ".f:1")
        .add(1, "C.f:1")
        .writeTo(project.path("odd.hotline"));

    assertThat(hotline("annotate", "-o", "out", "odd.hotline").err()).contains("wrote 3 files");
    assertThat(project.path("out/A.java")).exists();
    assertThat(elsewhere.root()).isEmptyDirectory();
  }

  @Test
  void ownListingsAreReplacedAndNeverTakenForSources() throws IOException {
    project.write("src/main/java/Top.java", "top\n");
    project.record(new Recorded().add(1, "Top.f:1"));
    hotline("annotate", "-o", "src/");
    String first = project.read("src/Top.java");
    project.write("src/Top.java", first.replace("\n", "\r\n") + "\r\n");

    Outcome again = hotline("annotate", "-o", "src/");

    assertThat(again.err()).contains("wrote 4 files").doesNotContain("could be");
    assertThat(project.read("src/Top.java")).isEqualTo(first).contains(":top");
    Files.delete(project.path("src/main/java/Top.java"));
    assertThat(hotline("annotate", "--include-file", "Top.java").err())
        .contains("no source for Top");
  }

  @Test
  void exportReplacesAnEarlierExport() throws IOException {
    project.write("stacks.txt", "old 1\n");
    assertThat(hotline("export", "-o", "stacks.txt").out()).isEmpty();
    assertThat(project.read("stacks.txt")).isEqualTo(hotline("export").out());
  }

  @ParameterizedTest
  @ValueSource(strings = {SCAN, "profile.hotline", "link"})
  void exportNeverReplacesASourceOrAProfile(String name) throws IOException {
    Files.createSymbolicLink(project.path("link"), project.path(SCAN));
    Path file = project.path(name);
    byte[] before = Files.readAllBytes(file);

    hotline("export", "-o", name).assertFailed(1, "will not overwrite");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void unwritableOutputIsOneLineAndLeavesNothingBehind() throws IOException {
    hotline("annotate", "-o", "profile.hotline/out").assertFailed(1, "cannot make", "another -o");
    hotline("annotate", "-o", "profile.hotline").assertFailed(1, "cannot make", "another -o");
    hotline("export", "-o", "none/stacks.txt")
        .assertFailed(1, "cannot write", "none", "stacks.txt");
    hotline("export", "-o", "src").assertFailed(1, "cannot write", "src");
    assertThat(project.root().toFile().list()).containsOnly("src", "profile.hotline");
  }
}

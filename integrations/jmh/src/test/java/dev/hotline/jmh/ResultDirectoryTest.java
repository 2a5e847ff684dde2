package dev.hotline.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultDirectoryTest {
  @TempDir Path directory;
  private final List<String> said = new ArrayList<>();

  private void run(String content, String... benchmarks) throws IOException {
    ResultDirectory results = new ResultDirectory(directory);
    for (String benchmark : benchmarks) {
      Path file = results.claim(benchmark, said::add);
      assertThat(file).doesNotExist();
      Files.writeString(file, content);
    }
  }

  @Test
  void earlierRunsAreNeitherMixedInNorLost() throws IOException {
    Files.writeString(directory.resolve("mine.hotline"), "the user's");

    run("first", "A.x:avgt", "A.y:avgt");
    assertThat(said).isEmpty();
    run("second", "A.x:avgt");
    run("third", "A.z:avgt", "A.z:avgt");

    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder(
            "mine.hotline", "A.z-avgt.jmh.hotline", "old-1", "old-2", "old-3");
    assertThat(directory.resolve("old-1/A.y-avgt.jmh.hotline")).hasContent("first");
    assertThat(directory.resolve("old-2/A.x-avgt.jmh.hotline")).hasContent("second");
    assertThat(said).hasSize(3).first().asString().contains("old-1");
  }

  @Test
  void anyParametersGiveAPlainNameOfTheirOwn() {
    assertThat(
            Stream.of(
                    "a/b",
                    "a-b",
                    "a:b",
                    "a b",
                    "../..",
                    "\u00e4",
                    "\u00f6",
                    "x".repeat(400),
                    "x".repeat(401))
                .map(value -> ResultDirectory.fileNameOf("A.x:avgt:p=" + value)))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("[\\w.=+-]{1,210}"));
  }
}

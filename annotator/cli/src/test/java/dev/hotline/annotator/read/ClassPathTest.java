package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ClassInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ClassPathTest extends InWorkspace {
  private List<String> found(String classPath, String... names) throws IOException {
    List<String> found = new ArrayList<>();
    new ClassPath(project.root(), classPath)
        .describe(
            Set.copyOf(List.of(names)),
            block -> {
              if (block instanceof ClassInfo file) {
                found.add(file.name());
              }
            });
    return found;
  }

  @Test
  void aRecordedNameLeadsOnlyToItsOwnFileOnTheClassPath() throws IOException {
    project.write("a/Near.class", "");
    String far = elsewhere.write("Far.class", "").toString().replace(".class", "");

    assertThat(
            found(
                "",
                "a.Near",
                "a..Near",
                "a/Near",
                ".a.Near",
                "a.Near\0",
                "",
                "../else where/Far",
                "..\\else where\\Far",
                "%2e%2e.else where.Far",
                far,
                far.replace('/', '.'),
                "file:" + far))
        .containsExactly("a.Near");
  }

  @Test
  void aClassThatDoesNotUnpackIsPassedOver() throws IOException {
    project.write("Good.class", "");
    Path jar = project.zip("lib.jar", Map.of("Bad.class", "x".repeat(999)));
    byte[] bytes = Files.readAllBytes(jar);
    bytes[30 + "Bad.class".length()] = -1; // The first byte of its data, after the entry's header.
    Files.write(jar, bytes);

    assertThat(found("lib.jar", "Bad", "Good")).containsExactly("Good");
  }
}

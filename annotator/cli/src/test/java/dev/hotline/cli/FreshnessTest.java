package dev.hotline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FreshnessTest extends InWorkspace {
  @Test
  void onlyANewerSourceOfTheProductMakesAJarStale() throws IOException {
    List<Path> modules = List.of(project.root(), project.path("agent"));
    Path source = project.write("agent/src/main/A.java", "");
    Path jar = project.path("a.jar");
    assertThat(Freshness.isStale(jar, modules)).isTrue();

    long later = System.currentTimeMillis() + 60_000;
    project.write("a.jar", "").toFile().setLastModified(later);
    project.write("agent/src/test/B.java", "").toFile().setLastModified(later + 5000);
    assertThat(Freshness.isStale(jar, modules)).isFalse();

    source.toFile().setLastModified(later + 5000);
    assertThat(Freshness.isStale(jar, modules)).isTrue();
  }
}

package dev.hotline.agent.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JvmTest {
  private static final String LAUNCHER = "jdk.compiler/com.sun.tools.javac.launcher.Main ";

  @TempDir Path directory;

  @Test
  void mainClassIsTheFirstWord() {
    assertThat(Jvm.mainClass("a.Main secret", "lib/a.jar")).isEqualTo("a.Main");
    assertThat(Jvm.mainClass("", "")).isEmpty();
  }

  @Test
  void jarMayHaveSpacesAndAnyName() throws IOException {
    String war = Files.createFile(directory.resolve("my app.war")).toString();

    assertThat(Jvm.mainClass(war + " secret", war)).isEqualTo(war);
  }

  @Test
  void mainSourceEndsWhereTheArgumentsBegin() throws IOException {
    Files.createFile(directory.resolve("my"));
    String source = Files.createFile(directory.resolve("my Main.java")).toString();

    assertThat(Jvm.mainSource(LAUNCHER + source)).isEqualTo(source);
    assertThat(Jvm.mainSource(LAUNCHER + source + " secret.java".repeat(1000))).isEqualTo(source);
  }

  @Test
  void onlyASourceLaunchOfAFileHasAMainSource() throws IOException {
    Path argument = Files.createFile(directory.resolve("Argument.java"));

    assertThat(Jvm.mainSource("a.Main " + argument)).isEmpty();
    assertThat(Jvm.mainSource(LAUNCHER + "Absent.java secret")).isEmpty();
  }
}

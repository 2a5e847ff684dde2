package dev.hotline.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class ForeignJvmTest {
  private static final String OWN = System.getProperty("java.home");

  @TempDir Path directory;

  /** The bytes are those of a 32-bit program, and of one for RISC-V. */
  @ParameterizedTest
  @CsvSource({"4, 1", "18, 243"})
  void isFoundWhereverACommandWouldGetItsJava(int at, int value) throws IOException {
    byte[] launcher = Files.readAllBytes(Path.of(OWN, "bin/java"));
    launcher[at] = (byte) value;
    Path bin = Files.createDirectories(directory.resolve("jdk/bin"));
    Files.write(bin.resolve("java"), launcher);

    assertThat(finds(Map.of(), "taskset", "1", bin + "/java", "Main")).isTrue();
    assertThat(finds(Map.of(), "sh", "-c", "exec jdk/bin/java Main")).isTrue();
    assertThat(finds(Map.of(), "env", "JAVA_HOME=" + bin.getParent(), "mvn")).isTrue();
    assertThat(finds(Map.of("JAVA_HOME", "" + bin.getParent()), "mvn")).isTrue();
    assertThat(finds(Map.of("PATH", "/none:" + bin + ":" + OWN + "/bin"), "mvn")).isTrue();
    assertThat(finds(Map.of("PATH", OWN + "/bin:" + bin), "mvn")).isFalse();
    assertThat(finds(Map.of(), bin + "/java", "Main")).isTrue();
    assertThat(finds(Map.of("JAVA_HOME", "" + bin.getParent()), OWN + "/bin/java")).isFalse();

    Files.writeString(directory.resolve("start"), "#!/bin/sh\nexec '" + bin + "/java' Main\n");
    assertThat(finds(Map.of(), "./start")).isTrue();
  }

  @Test
  void anEmulatorStandsForOne() throws IOException {
    Files.writeString(directory.resolve("java"), "#!/bin/sh\nexec qemu-aarch64 $JDK/bin/java\n");

    assertThat(finds(Map.of(), "./java", "Main")).isTrue();
  }

  @Test
  void neitherThisJvmNorAScriptIsOne() throws IOException {
    Path shim = Files.writeString(directory.resolve("java"), "#!/bin/sh\nexec real-java \"$@\"\n");

    assertThat(finds(Map.of("JAVA_HOME", OWN), shim.toString(), OWN + "/bin/java")).isFalse();
  }

  private boolean finds(Map<String, String> environment, String... command) {
    return ForeignJvm.mayBeStartedBy(
        directory.resolve(command[0]).toFile(), List.of(command), directory, environment);
  }
}

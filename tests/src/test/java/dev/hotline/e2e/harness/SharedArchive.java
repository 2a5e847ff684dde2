package dev.hotline.e2e.harness;

import dev.hotline.bench.harness.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The classes of one {@code hotline run}, archived once so that the hundreds of others start
 * sooner.
 */
final class SharedArchive {
  static final List<String> FLAGS = List.of("-XX:SharedArchiveFile=" + make(), "-Xlog:cds*=off");

  private SharedArchive() {}

  private static Path make() {
    try {
      Path directory = Files.createDirectories(Sandbox.CHECKOUT.resolve("tests/target/archive"));
      Path archive = directory.resolve("hotline.jsa");
      String java = Jdk.CURRENT.java().toString();
      String jar = Sandbox.CHECKOUT.resolve("annotator/target/hotline.jar").toString();
      List<String> command = new ArrayList<>(List.of(java, "-XX:ArchiveClassesAtExit=" + archive));
      command.addAll(
          List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", jar, "run", "--"));
      command.addAll(List.of(java, "-cp", Programs.COMPILED.toString(), "Split", "500"));
      ProcessBuilder process = new ProcessBuilder(command).directory(directory.toFile());
      process.environment().put("XDG_CACHE_HOME", directory.toString());
      process.redirectErrorStream(true).redirectOutput(directory.resolve("log").toFile());
      process.start().onExit().join();
      return archive;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A class that changes while it is being sampled. */
class RedefiningIT {
  private static final int MOVED_BY = 100;

  @RegisterExtension final Sandbox box = new Sandbox();

  /** With no addend the method keeps its bytecode, and only moves. */
  @ParameterizedTest
  @CsvSource({"' + 3', ''", "'', ''", "'', no-code"})
  void laterSamplesHaveTheNewLines(String addend, String options) throws Exception {
    Running program = start(options, editedWork(addend));

    program.await("samples of the first version", this::hasSampledWork).type("\n");
    program.await("a restart", () -> firstRestart().isPresent()).type("\n").finish().succeeded();

    assertThat(linesSinceTheRestart())
        .isNotEmpty()
        .allMatch(row -> row.required("line").asInt() > MOVED_BY);
  }

  /** Probes lengthen a method, so its old table would put most of the loop on the last line. */
  @Test
  void loopKeepsItsLinesOnceItHasProbes() throws Exception {
    Running program = start("count=hot", box.programs().resolve("HotSwap$Work.class"));

    program.await("samples", this::hasSampledWork);
    program.await("a restart", () -> firstRestart().isPresent()).type("\n\n").finish().succeeded();

    List<String> source = Files.readAllLines(box.programs().resolve("HotSwap.java"));
    JsonNode hottest = linesSinceTheRestart("--raw").get(0);
    assertThat(source.get(hottest.required("line").asInt() - 1)).containsAnyOf("for (", "+ i;");
  }

  private Running start(String options, Path swapped) throws Exception {
    Host.assumeAllows("ctimer");
    Host.assumeInstalled("cc");
    List<String> flags =
        List.of(
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+DebugNonSafepoints",
            Sandbox.agent(options),
            "-javaagent:" + agentJar());
    return box.start(box.java(Jdks.target(), flags, "HotSwap", swapped));
  }

  private List<JsonNode> linesSinceTheRestart(String... flags) throws Exception {
    long since = firstRestart().orElseThrow().elapsedNanos() / 1_000_000 + 1;
    return box.report(List.of(flags), "--from", since + "ms").whole().rows("lines").stream()
        .filter(row -> row.required("method").asText().equals("HotSwap$Work.spin"))
        .toList();
  }

  private boolean hasSampledWork() throws IOException {
    return Files.exists(box.file("profile.hotline"))
        && ProfileBlocks.in(box.file("profile.hotline")).all(Window.class).stream()
            .flatMap(window -> window.stacks().frames().stream())
            .anyMatch(frame -> frame.method().name().equals("spin"));
  }

  private Optional<Status> firstRestart() throws IOException {
    return ProfileBlocks.in(box.file("profile.hotline")).all(Status.class).stream()
        .filter(status -> status.gapNanos() > 0)
        .findFirst();
  }

  /** The class is on the class path, so the jar needs only a manifest. */
  private Path agentJar() throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", "HotSwap");
    attributes.putValue("Can-Redefine-Classes", "true");
    new JarOutputStream(Files.newOutputStream(box.file("swap.jar")), manifest).close();
    return box.file("swap.jar");
  }

  private Path editedWork(String addend) throws IOException {
    Path directory = Files.createDirectory(box.file("edited"));
    String text = Files.readString(box.programs().resolve("HotSwap.java"));
    Path source =
        Files.writeString(
            directory.resolve("HotSwap.java"),
            "\n".repeat(MOVED_BY) + text.replace("state = seed;", "state = seed" + addend + ";"));
    BuildTools.jdkTool("javac", "--release", "11", "-proc:none", source);
    return directory.resolve("HotSwap$Work.class");
  }
}

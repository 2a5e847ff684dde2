package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.AsyncProfiler;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import one.jfr.JfrReader;
import one.jfr.event.ExecutionSample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings by earlier releases of async-profiler, and by it together with the JDK. */
class AsyncProfilerReleasesIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  private Path library(String version) throws Exception {
    assumeTrue(
        System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64"),
        "this takes the library for Linux on x86-64");
    Path jar =
        Sandbox.CHECKOUT.resolve("tests/target/dependency/async-profiler-" + version + ".jar");
    try (FileSystem files = FileSystems.newFileSystem(jar)) {
      return Files.copy(
          files.getPath("linux-x64/libasyncProfiler.so"), box.file("libasyncProfiler.so"));
    }
  }

  /** These releases do not know the later JDKs. */
  private Path record(Path library, String name, String options, int millis, String... flags)
      throws Exception {
    String agent = "-agentpath:" + library + "=start,loglevel=none,file=" + name + "," + options;
    box.exec(box.java(Jdks.of(17), List.of(flags), agent, "Split", millis)).succeeded();
    return box.file(name);
  }

  /** By async-profiler's own reader, since the JDK's fails on its earlier releases. */
  private static long samplesIn(Path file) throws Exception {
    try (JfrReader reader = new JfrReader(file.toString())) {
      return reader.readAllEvents(ExecutionSample.class).size();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.9", "3.0"})
  void cpuTimeIsCpuTimeAndIsWeighedByItsInterval(String version) throws Exception {
    Path library = library(version);
    Path often = record(library, "often.jfr", "event=itimer,interval=7ms", 1500);
    Path seldom = record(library, "seldom.jfr", "event=itimer", 300);

    ParsedReport report = box.report(often);

    assertThat(report.json().get("event").asText()).isEqualTo("cpu");
    assertThat(report.samples()).isEqualTo(samplesIn(often));
    assertThat(report.recording().get("intervalNanos").asLong()).isEqualTo(7_000_000);
    report.splitsThreeToOne();
    assertThat(box.report(often, seldom).json().get("weight").asLong())
        .isEqualTo(7_000_000 * samplesIn(often) + 10_000_000 * samplesIn(seldom));
  }

  /** Only the first chunk says that the event is wall time. */
  @Test
  void wallTimeStaysWallTimeInEveryChunk() throws Exception {
    Path file = record(library("2.9"), "wall.jfr", "event=wall,interval=20ms,chunktime=5", 7000);

    ParsedReport report = box.report("--from", "6s", file);

    assertThat(report.json().get("event").asText()).isEqualTo("wall");
    assertThat(report.recording().get("intervalNanos").asLong()).isEqualTo(20_000_000);
    assertThat(report.total("Split.main")).isPositive();
  }

  @Test
  void withJfrsyncTheJdksChunksTellOfTheJvm() throws Exception {
    Path library = AsyncProfiler.unpack(box.file(""));
    Path file =
        record(
            library,
            "sync.jfr",
            "event=ctimer,interval=4ms,jfrsync=profile",
            1500,
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-DebugNonSafepoints");

    ParsedReport report = box.report(file);

    JsonNode jvm = report.recording();
    assertThat(jvm.get("engine").asText()).isEqualTo("ctimer");
    assertThat(jvm.get("mainClass").asText()).isEqualTo("Split");
    assertThat(jvm.get("javaVersion").asText()).startsWith("17.");
    assertThat(report.samples()).isEqualTo(samplesIn(file));
    assertThat(report.warnings()).anyMatch(it -> it.contains("without DebugNonSafepoints"));
  }
}

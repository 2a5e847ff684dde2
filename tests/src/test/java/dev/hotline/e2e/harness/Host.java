package dev.hotline.e2e.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import one.profiler.AsyncProfiler;
import org.junit.jupiter.api.condition.OS;

/** What this machine allows. It never asks Hotline, so a broken engine fails and is not skipped. */
public final class Host {
  private static final List<String> PERF_EVENTS =
      Stream.of("cycles", "cpu-clock").filter(Host::opens).toList();

  private Host() {}

  public static boolean allows(String engine) {
    return PERF_EVENTS.contains(engine) || !List.of("cycles", "cpu-clock").contains(engine);
  }

  public static void assumeAllows(String engine) {
    assumeTrue(
        allows(engine),
        engine.equals("cycles") ? "this machine has no PMU" : "perf events are not allowed here");
  }

  public static String bestEngine() {
    return PERF_EVENTS.isEmpty() ? "ctimer" : PERF_EVENTS.get(0);
  }

  public static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }

  public static int perfEventParanoid() throws IOException {
    return Integer.parseInt(
        Files.readAllLines(Path.of("/proc/sys/kernel/perf_event_paranoid")).get(0));
  }

  public static void assumeInstalled(String program) {
    assumeTrue(has(program), program + " is not installed");
  }

  /** Whether the build could make the library that copies machine code. */
  public static boolean givesMachineCode() {
    return (OS.LINUX.isCurrentOs() || OS.MAC.isCurrentOs())
        && List.of("amd64", "x86_64", "aarch64").contains(System.getProperty("os.arch"))
        && (has("cc") || has("zig"));
  }

  private static boolean has(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }

  private static boolean opens(String event) {
    try {
      AsyncProfiler profiler = AsyncProfiler.getInstance();
      profiler.execute("start,alluser,loglevel=none,event=" + event);
      profiler.execute("stop,loglevel=none");
      return true;
    } catch (IllegalStateException e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

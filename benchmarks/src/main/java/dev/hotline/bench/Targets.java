package dev.hotline.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The commands of programs under each profiler, on one JDK. Hotline is the bare agent, so that the
 * process measured is the program's alone. It and async-profiler are held to the same engine.
 */
final class Targets {
  final Jdk jdk;

  private final String classes;
  private final String agent;
  private final Path asyncProfiler;
  private final Scratch scratch;

  Targets(Path root, Jdk jdk, Scratch scratch) throws IOException, InterruptedException {
    this.jdk = jdk;
    this.classes = Suite.classPath(root);
    this.agent = new Hotline(root).agentPath(scratch);
    Hotline.awaitClassArchive();
    this.asyncProfiler = AsyncProfiler.unpack(scratch);
    this.scratch = scratch;
  }

  List<String> hotline(long intervalMicros, String output) {
    return List.of(
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+DebugNonSafepoints",
        "-javaagent:"
            + agent
            + "=engine=cpu-clock,interval="
            + intervalMicros
            + "us,output="
            + output.replace("%", "%%").replace(",", ",,"));
  }

  List<String> hotline(int intervalMillis) {
    return hotline(intervalMillis * 1000L, "profile.hotline");
  }

  /** Like Hotline, it samples the kernel where it may. It sets DebugNonSafepoints by itself. */
  List<String> asyncProfiler(long intervalMicros, String options) {
    return List.of(
        "-agentpath:"
            + asyncProfiler
            + "=start,event=cpu-clock,interval="
            + intervalMicros
            + "us,jfr,"
            + options);
  }

  List<String> asyncProfiler(int intervalMillis) {
    return asyncProfiler(intervalMillis * 1000L, "file=profile.jfr");
  }

  /** A command that has a running JVM record with async-profiler, at 1 ms. */
  List<String> attachAsyncProfiler(long pid, int seconds) {
    return List.of(
        jdk.java().resolveSibling("jcmd").toString(),
        "" + pid,
        "JVMTI.agent_load",
        asyncProfiler.toString(),
        "\"start,event=cpu-clock,interval=1ms,jfr,file=profile.jfr,timeout=" + seconds + "\"");
  }

  List<String> flightRecorder(int intervalMillis) throws IOException {
    return FlightRecorder.flags(intervalMillis, scratch);
  }

  /** A program is its main class and its arguments, after any flags of its own. */
  List<String> command(List<String> flags, String... program) {
    List<String> rest = new ArrayList<>(List.of("-cp", classes));
    rest.addAll(List.of(program));
    return jdk.command(flags, rest);
  }

  /** The rounds of a workload that take about so much CPU time. */
  int rounds(List<String> flags, String workload, double seconds)
      throws IOException, InterruptedException {
    int rounds = 1;
    while (true) {
      // The first rounds are the dearest, so this closes in from below.
      double shortfall = seconds / Timed.run(command(flags, workload, "" + rounds)).cpuSeconds;
      int next = (int) Math.max(1, Math.round(rounds * shortfall));
      if (shortfall < 1.25 || next == rounds) {
        return next;
      }
      rounds = next;
    }
  }
}

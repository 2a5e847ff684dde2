package dev.hotline.bench.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The commands of programs under each profiler, on one JDK. Hotline is the bare agent, so that the
 * process measured is the program's alone. It and async-profiler are held to the same engine.
 */
public final class JavaCommands {
  public final Jdk jdk;

  private final String classes;
  private final String agent;
  private final Path asyncProfiler;
  private final WorkDirectory work;

  public JavaCommands(Harness harness, Jdk jdk, WorkDirectory work)
      throws IOException, InterruptedException {
    this.jdk = jdk;
    this.classes = harness.classPath();
    this.agent = harness.hotline().agentPath(work);
    HotlineCli.awaitClassArchive();
    this.asyncProfiler = AsyncProfiler.unpack(work.file(""));
    this.work = work;
  }

  public List<String> hotline(long intervalMicros, String output) {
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

  public List<String> hotline(int intervalMillis) {
    return hotline(intervalMillis * 1000L, "profile.hotline");
  }

  /** At 1 ms, with more of the agent's options. */
  public List<String> hotline(String options) {
    return hotline(1).stream()
        .map(flag -> flag.startsWith("-javaagent:") ? flag + "," + options : flag)
        .toList();
  }

  /** Like Hotline, it samples the kernel where it may. It sets DebugNonSafepoints by itself. */
  public List<String> asyncProfiler(long intervalMicros, String options) {
    return List.of(
        "-agentpath:"
            + asyncProfiler
            + "=start,event=cpu-clock,interval="
            + intervalMicros
            + "us,jfr,"
            + options);
  }

  public List<String> asyncProfiler(int intervalMillis) {
    return asyncProfiler(intervalMillis * 1000L, "file=profile.jfr");
  }

  /** A command that has a running JVM record with async-profiler, at 1 ms. */
  public List<String> attachAsyncProfiler(long pid, int seconds) {
    return List.of(
        jdk.tool("jcmd").toString(),
        "" + pid,
        "JVMTI.agent_load",
        asyncProfiler.toString(),
        "\"start,event=cpu-clock,interval=1ms,jfr,file=profile.jfr,timeout=" + seconds + "\"");
  }

  public List<String> flightRecorder(int intervalMillis) throws IOException {
    return FlightRecorder.flags(intervalMillis, work);
  }

  /** A program is its main class and its arguments, after any flags of its own. */
  public List<String> command(List<String> flags, String... program) {
    List<String> rest = new ArrayList<>(List.of("-cp", classes));
    rest.addAll(List.of(program));
    return jdk.command(flags, rest);
  }

  /** The rounds of a workload that take about so much CPU time. */
  public int rounds(List<String> flags, String workload, double seconds)
      throws IOException, InterruptedException {
    int rounds = 1;
    while (true) {
      // The first rounds are the dearest, so this closes in from below.
      double shortfall =
          seconds / TimedProcess.run(command(flags, workload, "" + rounds)).cpuSeconds();
      int next = (int) Math.max(1, Math.round(rounds * shortfall));
      if (shortfall < 1.25 || next == rounds) {
        return next;
      }
      rounds = next;
    }
  }
}

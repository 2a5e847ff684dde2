package dev.hotline.jfr;

import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.JvmArguments;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads what a chunk says about its JVM. */
final class JfrFacts {
  // async-profiler sets DebugNonSafepoints, and this early in a JVM's life little is compiled.
  private static final long START_MILLIS = 1000;

  private final JfrChunk chunk;
  private final Events events;
  private final boolean sampledByAsync;
  private Run run = new Run();

  JfrFacts(JfrChunk chunk, boolean sampledByAsync) {
    this.sampledByAsync = sampledByAsync;
    this.chunk = chunk;
    this.events = chunk.events();
  }

  Run ofJvm() {
    for (Events.Walk in = events.bodiesOf("jdk.JVMInformation"); in.next(); ) {
      readJvm(in);
    }
    for (Events.Walk in = events.bodiesOf("jdk.InitialSystemProperty"); in.next(); ) {
      readProperty(in);
    }
    for (Events.Walk in = events.bodiesOf("jdk.CPUInformation"); in.next(); ) {
      readCpu(in);
    }
    return run;
  }

  private void readJvm(Cursor in) {
    put(Fact.JVM_NAME, in.string());
    put(Fact.JAVA_VERSION, versionIn(in.string()));
    List<String> arguments = List.of(in.string().split(" "));
    put(
        Fact.JVM_FLAGS,
        arguments.stream()
            .filter(argument -> argument.startsWith("-XX:"))
            .collect(Collectors.joining(" ")));
    List<String> all = new ArrayList<>(List.of(in.string().split(" "))); // Those of a flags file.
    all.addAll(arguments);
    String command = in.string();
    put(Fact.MAIN_CLASS, command.split(" ", 2)[0]);
    put(Fact.MAIN_SOURCE, JvmArguments.sourceOf(command));
    long jvmAgeMillis = chunk.startNanos() / 1_000_000 - in.number();
    boolean early = sampledByAsync && jvmAgeMillis < START_MILLIS;
    if (!JvmArguments.debugNonSafepoints(all).orElse(early)) {
      put(Fact.WHY_COARSE, "the JVM ran without DebugNonSafepoints");
    }
    if (chunk.metadata().hasField("jdk.JVMInformation", "pid")) {
      put(Fact.PID, Long.toString(in.number()));
    }
  }

  /**
   * The JDK writes "... VM (25.372-b07) for linux-amd64 JRE (1.8.0_372-b07) ...", and
   * async-profiler the JVM's version alone.
   */
  private static String versionIn(String text) {
    return text.replaceFirst("(?s).*\\bJRE \\(([^)]*)\\).*", "$1")
        .replaceFirst("(?s).*?\\((\\d[^)]*)\\).*", "$1")
        .replaceFirst("^25\\.(\\d{2,3}-b\\d+)$", "1.8.0_$1");
  }

  private void readProperty(Cursor in) {
    String name = in.string();
    if (name.equals("java.home")) {
      put(Fact.JAVA_HOME, in.string());
    } else if (name.equals("java.class.path")) {
      put(Fact.CLASS_PATH, in.string());
    }
  }

  private void readCpu(Cursor in) {
    in.string();
    String description = in.string();
    // async-profiler gives the start of /proc/cpuinfo, and the JDK a brand and a vendor.
    String name =
        description.startsWith("processor")
            ? description
                .lines()
                .filter(line -> line.startsWith("model name"))
                .findFirst()
                .orElse("")
                .replaceFirst("[^:]*:", "")
            : description.replaceFirst("(?s)^(?:Brand: )?([^,\n]*).*", "$1");
    put(Fact.CPU, name.trim());
  }

  private void put(Fact fact, String value) {
    if (!value.isEmpty()) {
      run = run.with(fact, value);
    }
  }
}

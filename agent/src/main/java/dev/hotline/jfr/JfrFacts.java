package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.JvmArguments;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads what a chunk says about its JVM and its sampler. */
final class JfrFacts {
  // async-profiler sets DebugNonSafepoints, and this early in a JVM's life little is compiled.
  private static final long START_MILLIS = 1000;

  private final JfrChunk chunk;
  private final Events events;
  private Run run = new Run();

  JfrFacts(JfrChunk chunk) {
    this.chunk = chunk;
    this.events = chunk.events();
  }

  Run read(Event event) {
    for (Events.Walk in = events.bodiesOf("jdk.JVMInformation"); in.next(); ) {
      readJvm(in);
    }
    for (Events.Walk in = events.bodiesOf("jdk.InitialSystemProperty"); in.next(); ) {
      readProperty(in);
    }
    for (Events.Walk in = events.bodiesOf("jdk.CPUInformation"); in.next(); ) {
      readCpu(in);
    }
    return run.with(new SamplerFacts(chunk).read(event));
  }

  private void readJvm(Cursor in) {
    put(Fact.JVM_NAME, in.string());
    // "OpenJDK 64-Bit Server VM (17.0.15+6) for linux-amd64 ...", or the bare version.
    put(Fact.JAVA_VERSION, in.string().replaceFirst("(?s)[^(]*\\(([^)]*)\\).*", "$1"));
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
    boolean early = chunk.isFromAsyncProfiler() && jvmAgeMillis < START_MILLIS;
    if (!JvmArguments.debugNonSafepoints(all).orElse(early)) {
      put(Fact.WHY_COARSE, "the JVM ran without DebugNonSafepoints");
    }
    put(Fact.PID, Long.toString(in.number()));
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

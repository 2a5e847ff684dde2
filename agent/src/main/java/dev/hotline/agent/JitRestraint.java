package dev.hotline.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.agent.host.DiagnosticCommands;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Scratch;
import dev.hotline.agent.host.Threads;
import dev.hotline.format.JvmArguments;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Has the JIT compile the agent with C1 alone. C2 would spend more time on our code than that code
 * then runs for, while the program's methods wait in the same queue.
 */
final class JitRestraint {
  private static final String DIRECTIVE =
      "{match: [\"dev/hotline/agent/*.*\", \"dev/hotline/format/*.*\", \"dev/hotline/jfr/*.*\","
          + " \"dev/hotline/shaded/*.*\"], c2: {Exclude: true}}";

  // A directive stays, and the JVM takes only fifty.
  private static final AtomicBoolean APPLIED = new AtomicBoolean();

  private JitRestraint() {}

  /** Waits on a thread of its own, so that a program that ends within the time pays nothing. */
  static void applyAfter(long nanos, StopSignal stop, Instrumentation instrumentation) {
    long due = System.nanoTime() + nanos;
    Runnable work =
        () -> {
          try {
            if (stop.sleepUntil(due) && !APPLIED.getAndSet(true)) {
              apply(instrumentation);
            }
          } catch (Throwable e) {
            // The recording is the same without it, and only costs more.
          }
        };
    Threads.daemon("restraint", work).start();
  }

  private static void apply(Instrumentation instrumentation) throws IOException {
    if (hasC1(Jvm.arguments()) && !isHotline(instrumentation)) {
      try (Scratch scratch = Scratch.open()) {
        Path file = Files.write(scratch.file("directive.json"), DIRECTIVE.getBytes(UTF_8));
        DiagnosticCommands.addDirectives(file, instrumentation);
      }
    }
  }

  /** Without it, the agent would be left in the interpreter. */
  static boolean hasC1(List<String> arguments) {
    for (String argument : arguments) {
      if (argument.contains("CompilationMode=high-only")) {
        return false;
      }
    }
    return JvmArguments.flag(arguments, "TieredCompilation").orElse(true);
  }

  /** A directive goes by name, and the annotator has classes of the same names. */
  private static boolean isHotline(Instrumentation instrumentation) {
    for (Class<?> type : instrumentation.getInitiatedClasses(ClassLoader.getSystemClassLoader())) {
      if (type.getName().startsWith("dev.hotline.format.")) {
        return true;
      }
    }
    return false;
  }
}

package dev.hotline.agent;

import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.Heap;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.host.Threads;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.BuildTool;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Begins a recording that lasts as long as the JVM. */
public final class Startup implements BiConsumer<String, Instrumentation> {
  private static final int FAILURE = 1;
  private static final int USAGE = 2;

  @Override
  public void accept(String optionText, Instrumentation instrumentation) {
    start(optionText, new ClassAccess(instrumentation));
  }

  /** The native library's way in. */
  public void start(String optionText) {
    start(optionText, new ClassAccess());
  }

  /** The one place where the agent ends the JVM: before the user has waited for nothing. */
  private static void start(String optionText, ClassAccess access) {
    PrintStream err = System.err;
    Consumer<String> messages = message -> err.println("hotline: " + message);
    AgentOptions options;
    try {
      options = AgentOptions.parse(optionText);
    } catch (IllegalArgumentException e) {
      messages.accept(Failures.describe(e));
      System.exit(USAGE);
      return;
    }
    // 'run' gives the agent to whatever its command starts, and a daemon would never stop.
    if (options.has(RecordOption.RUN)
        && BuildTool.isThisOfADaemon(Jvm.facts().text(Fact.MAIN_CLASS))) {
      return;
    }
    if (Recorder.isProcessTaken()) {
      messages.accept("the agent is given twice, and only the first records; remove one");
      return;
    }
    try {
      Recorder recorder = new Recorder(options, StartMode.AT_START, access, messages);
      AtomicBoolean afterHooks = new AtomicBoolean();
      Runnable atShutdown = () -> recorder.shutDown(afterHooks.get());
      Runtime.getRuntime().addShutdownHook(Threads.daemon("shutdown", atShutdown));
      Heap.reserve();
      recorder.start();
      afterHooks.set(Jvmti.isLoaded() && Jvmti.runAfterHooks(recorder::stop));
    } catch (IOException e) {
      messages.accept(Failures.describe(e));
      System.exit(FAILURE);
    } catch (RuntimeException | LinkageError e) {
      messages.accept("cannot record (" + Failures.describe(e) + "); the program runs on");
    }
  }
}

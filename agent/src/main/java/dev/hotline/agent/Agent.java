package dev.hotline.agent;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * The entry for {@code -javaagent} and for an attach. It alone is built for Java 8, so that it can
 * turn 8 away.
 */
public final class Agent {
  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    String version = System.getProperty("java.specification.version");
    if (version.startsWith("1.") || version.equals("9") || version.equals("10")) {
      System.err.println(
          "hotline: the agent needs JDK 11 or later, and this is "
              + version
              + "; the program runs without being profiled");
      return;
    }
    Startup.begin(options == null ? "" : options, instrumentation);
  }

  /** The attaching command has checked the version, and its copy of the jar names this method. */
  public static void agentmain(String request, Instrumentation instrumentation) {
    Visit.begin(request, instrumentation);
  }
}

package dev.hotline.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The entry for {@code -javaagent} and for an attach. It alone is built for Java 8, so that it can
 * turn 8 away.
 */
public final class Agent {
  // One for the process, since only one loader can have a native library.
  private static @Nullable ClassLoader loader;

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    String version = System.getProperty("java.specification.version");
    if (version.startsWith("1.") || version.equals("9") || version.equals("10")) {
      refuse("the agent needs JDK 11 or later, and this is " + version);
      return;
    }
    enter("dev.hotline.agent.Startup", options == null ? "" : options, instrumentation);
  }

  /** The attaching command has checked the version, and its copy of the jar names this method. */
  public static void agentmain(String request, Instrumentation instrumentation) {
    enter("dev.hotline.agent.Visit$Entry", request, instrumentation);
  }

  @SuppressWarnings("unchecked") // The two loaders have only the JDK's types in common.
  private static void enter(String entry, String argument, Instrumentation instrumentation) {
    Object instance;
    try {
      instance = loader().loadClass(entry).getConstructor().newInstance();
    } catch (IOException
        | URISyntaxException
        | ReflectiveOperationException
        | RuntimeException
        | LinkageError e) {
      // Whatever escapes from here ends the JVM, as a security manager's denial would.
      refuse("cannot load the agent (" + e + ")");
      return;
    }
    ((BiConsumer<String, Instrumentation>) instance).accept(argument, instrumentation);
  }

  private static synchronized ClassLoader loader() throws IOException, URISyntaxException {
    if (loader == null) {
      loader = AgentLoader.open();
    }
    return loader;
  }

  private static void refuse(String reason) {
    System.err.println("hotline: " + reason + "; the program runs without being profiled");
  }
}

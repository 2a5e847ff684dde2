package dev.hotline.agent;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The entry for {@code -javaagent} and for an attach. It alone is built for Java 8, so that it can
 * turn 8 away.
 */
public final class Agent {
  // One for the process, since only one loader can have a native library.
  private static @Nullable Object loader;

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    String version = System.getProperty("java.specification.version");
    if (version.startsWith("1.") || version.equals("9") || version.equals("10")) {
      refuse("the agent needs JDK 11 or later, and this is " + version);
      return;
    }
    enter("dev.hotline.agent.Startup", null, options == null ? "" : options, instrumentation);
  }

  /**
   * The attaching command has checked the version. It gives this class and the loader's a name that
   * is their build's own, and the request begins with the path or the URI of the whole jar.
   */
  public static void agentmain(String request, Instrumentation instrumentation) {
    String named = request.substring(0, request.indexOf('\n'));
    String jar =
        named.startsWith("file:")
            ? new File(URI.create(named).getSchemeSpecificPart()).getPath()
            : named;
    String rest = request.substring(named.length());
    enter("dev.hotline.agent.AttachedRecording$Entry", jar, jar + rest, instrumentation);
  }

  @SuppressWarnings("unchecked") // The two loaders have only the JDK's types in common.
  private static void enter(
      String entry, @Nullable String jar, String argument, Instrumentation instrumentation) {
    Object instance;
    try {
      instance = loader(jar).loadClass(entry).getConstructor().newInstance();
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

  private static synchronized ClassLoader loader(@Nullable String jar)
      throws IOException, URISyntaxException {
    if (loader == null) {
      loader = new AgentLoader();
    }
    AgentLoader opened = (AgentLoader) loader;
    opened.open(
        jar != null
            ? jar
            : new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .getPath());
    // By way of Object, or the verifier would load that class, which JDK 8 cannot.
    return (ClassLoader) loader;
  }

  private static void refuse(String reason) {
    System.err.println("hotline: " + reason + "; the program runs without being profiled");
  }
}

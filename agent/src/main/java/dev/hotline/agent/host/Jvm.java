package dev.hotline.agent.host;

import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.JvmArguments;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.StringJoiner;

/** Facts about this JVM. None comes from a place that may hold a secret. */
public final class Jvm {
  private static final int MAX_PATH_CHARS = 4096;

  private Jvm() {}

  /** Call this before the application runs, which may change the properties. */
  public static Run facts() {
    String command = System.getProperty("sun.java.command", "");
    return new Run()
        .with(Fact.PID, ThisProcess.pid())
        .with(Fact.MAIN_CLASS, mainClass(command, System.getProperty("java.class.path", "")))
        .with(Fact.MAIN_SOURCE, mainSource(command))
        .with(Fact.WORKING_DIRECTORY, System.getProperty("user.dir"))
        .with(Fact.JAVA_HOME, System.getProperty("java.home"))
        .with(Fact.JAVA_VERSION, System.getProperty("java.version"))
        .with(Fact.JVM_NAME, System.getProperty("java.vm.name"))
        .with(
            Fact.WIDE_REFERENCES,
            System.getProperty("java.vm.compressedOopsMode") == null ? "yes" : "")
        .with(Fact.OS, System.getProperty("os.name"))
        .with(Fact.ARCH, System.getProperty("os.arch"));
  }

  /** The main class or jar, without the program's arguments. */
  static String mainClass(String command, String classPath) {
    // The path of a jar may have spaces, and under -jar it is the whole class path.
    return classPath.contains(" ")
            && (command + " ").startsWith(classPath + " ")
            && new File(classPath).isFile()
        ? classPath
        : command.substring(0, (command + " ").indexOf(' '));
  }

  /**
   * The file of a {@code java Foo.java} launch, or an empty string. The launcher names it in a
   * property only after the agent has started, and on JDK 11 never.
   */
  static String mainSource(String command) {
    if (!JvmArguments.launchesSource(command)) {
      return "";
    }
    // A space may be in the path or before an argument, and only the file system knows which.
    String words = command.substring(command.indexOf(' ') + 1) + " ";
    int end = words.lastIndexOf(' ', MAX_PATH_CHARS);
    while (end > 0 && !new File(words.substring(0, end)).isFile()) {
      end = words.lastIndexOf(' ', end - 1);
    }
    return words.substring(0, Math.max(0, end));
  }

  /** The {@code -XX} flags, less those whose value is a command. */
  public static String flags() {
    StringJoiner flags = new StringJoiner(" ");
    for (String argument : arguments()) {
      if (argument.startsWith("-XX:") && !argument.startsWith("-XX:On")) {
        flags.add(argument);
      }
    }
    return flags.toString();
  }

  /**
   * The arguments that the JVM took for itself. They may hold secrets, and are not to be recorded.
   */
  public static List<String> arguments() {
    if (Jvmti.isLoaded()) {
      String[] arguments = Jvmti.runtimeArguments();
      return arguments == null ? List.of() : List.of(arguments);
    }
    return hasModule("java.management")
        ? ManagementFactory.getRuntimeMXBean().getInputArguments()
        : List.of();
  }

  /**
   * Whether retransforming a class discards only the code that depends on it. Before JDK 23, the
   * first retransformation discards all code, unless the JVM started with an agent that can make
   * one.
   */
  public static boolean discardsSelectively() {
    return Runtime.version().feature() >= 23;
  }

  /** A trimmed runtime may lack any module but the base. */
  public static boolean hasModule(String name) {
    return ModuleLayer.boot().findModule(name).isPresent();
  }

  /** Whether the shutdown hooks have been started. */
  public static boolean isShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }
}

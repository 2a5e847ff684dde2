package dev.hotline.agent.host;

import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** Facts about this JVM. None comes from a place that may hold a secret. */
public final class Jvm {
  private Jvm() {}

  /** Call this before the application runs, which may change the properties. */
  public static Run facts() {
    String source = System.getProperty("jdk.launcher.sourcefile", "");
    return new Run()
        .with(Fact.PID, ProcessHandle.current().pid())
        .with(Fact.MAIN_CLASS, mainClass())
        .with(Fact.MAIN_SOURCE, source)
        .with(Fact.WORKING_DIRECTORY, System.getProperty("user.dir"))
        .with(Fact.JAVA_HOME, System.getProperty("java.home"))
        .with(Fact.JAVA_VERSION, System.getProperty("java.version"))
        .with(Fact.JVM_NAME, System.getProperty("java.vm.name"))
        .with(Fact.OS, System.getProperty("os.name"))
        .with(Fact.ARCH, System.getProperty("os.arch"));
  }

  /** The main class or jar, without the program's arguments. */
  private static String mainClass() {
    String command = System.getProperty("sun.java.command", "");
    String jar = System.getProperty("java.class.path", "");
    // The path of a jar may have spaces, and under -jar it is the whole class path.
    return jar.endsWith(".jar") && command.startsWith(jar) ? jar : command.split(" ", 2)[0];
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

  private static List<String> arguments() {
    return hasModule("java.management")
        ? ManagementFactory.getRuntimeMXBean().getInputArguments()
        : List.of();
  }

  /** A trimmed runtime may lack any module but the base. */
  public static boolean hasModule(String name) {
    return ModuleLayer.boot().findModule(name).isPresent();
  }

  /** The CPU time of the whole process so far, or 0 where the system does not tell. */
  public static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }
}

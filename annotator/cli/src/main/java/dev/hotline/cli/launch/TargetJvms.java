package dev.hotline.cli.launch;

import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.cli.system.TargetJvm;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the JVMs that are running. */
public final class TargetJvms {
  private static final long START_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private TargetJvms() {}

  /** Every JVM but this one, by process id. */
  public static List<TargetJvm> all() {
    OperatingSystem system = OperatingSystem.current();
    return ProcessHandle.allProcesses()
        .filter(process -> !process.equals(ProcessHandle.current()))
        .map(process -> system.look(process.pid()))
        .filter(TargetJvm::isJvm)
        .sorted(Comparator.comparingLong(TargetJvm::pid))
        .toList();
  }

  /**
   * The JVM with this process id or name, which can be attached to.
   *
   * @throws IOException with the cause and the remedy
   */
  public static TargetJvm find(String pidOrName) throws IOException {
    OperatingSystem system = OperatingSystem.current();
    long pid = pidOrName.matches("[0-9]{1,18}") ? Long.parseLong(pidOrName) : named(pidOrName);
    if (pid == ProcessHandle.current().pid()) {
      throw system.look(pid).refusal("it is this command; 'hotline ps' lists the other JVMs");
    }
    long deadline = System.nanoTime() + START_NANOS;
    while (true) {
      TargetJvm target = system.look(pid);
      Optional<String> obstacle = target.obstacle();
      if (obstacle.isEmpty()) {
        return target;
      }
      // A script may attach to what it has only just started.
      if (!target.isStarting() || System.nanoTime() - deadline > 0) {
        throw target.refusal(obstacle.get());
      }
      LockSupport.parkNanos(RETRY_NANOS);
    }
  }

  private static long named(String name) throws IOException {
    List<TargetJvm> partly = all().stream().filter(jvm -> jvm.main().contains(name)).toList();
    List<TargetJvm> wholly = partly.stream().filter(jvm -> isCalled(jvm.main(), name)).toList();
    List<TargetJvm> found = wholly.isEmpty() ? partly : wholly;
    if (found.isEmpty()) {
      throw new ExplainedException("no JVM is named '" + name + "'; 'hotline ps' lists them");
    } else if (found.size() > 1) {
      throw new ExplainedException(
          "'"
              + name
              + "' matches several JVMs: "
              + found.stream()
                  .map(jvm -> jvm.pid() + " " + jvm.main())
                  .collect(Collectors.joining(", "))
              + "; give the process id");
    }
    return found.get(0).pid();
  }

  /** With or without its package, its directory and its suffix. */
  static boolean isCalled(String main, String name) {
    return main.matches("(?s)(.*[./\\\\])?" + Pattern.quote(name) + "(\\.jar|\\.java)?");
  }
}

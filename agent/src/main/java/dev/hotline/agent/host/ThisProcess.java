package dev.hotline.agent.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hotline.util.Platform;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/**
 * The process's id and CPU time. On Linux they come from {@code /proc}, since {@link ProcessHandle}
 * sets up a thread pool, and asks the system's user database each time that it is asked for a time.
 */
public final class ThisProcess {
  // USER_HZ is 100 on every architecture that has a JVM.
  private static final long TICK_NANOS = 10_000_000;
  private static final int SPACES_BEFORE_USER_TICKS = 12;
  private static final long PID = readPid();

  private ThisProcess() {}

  public static long pid() {
    return PID;
  }

  private static long readPid() {
    long pid = pidIn(read("/proc/self/status"));
    return pid > 0 ? pid : ProcessHandle.current().pid();
  }

  /** The CPU time of the whole process so far, or 0 where the system does not tell. */
  public static long cpuNanos() {
    String stat = read("/proc/self/stat");
    return stat.isEmpty()
        ? ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos()
        : cpuNanosIn(stat);
  }

  /** The id in the innermost namespace, which is the one that the process knows, or 0. */
  static long pidIn(String status) {
    int line = status.indexOf("\nNSpid:");
    int end = status.indexOf('\n', line + 1);
    return line < 0 ? 0 : Long.parseLong(status, status.lastIndexOf('\t', end) + 1, end, 10);
  }

  /** The fields are counted from the end of the name, which may hold any character. */
  static long cpuNanosIn(String stat) {
    int user = stat.lastIndexOf(')');
    for (int i = 0; i < SPACES_BEFORE_USER_TICKS; i++) {
      user = stat.indexOf(' ', user) + 1;
    }
    int system = stat.indexOf(' ', user) + 1;
    return TICK_NANOS
        * (Long.parseLong(stat, user, system - 1, 10)
            + Long.parseLong(stat, system, stat.indexOf(' ', system), 10));
  }

  private static String read(String file) {
    if (Platform.current().os() != Platform.Os.LINUX) {
      return ""; // On Windows this would be whatever the current drive has under that name.
    }
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}

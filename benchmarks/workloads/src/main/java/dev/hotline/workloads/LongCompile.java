package dev.hotline.workloads;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Runs {@code Compile} until the process has used so many milliseconds of CPU time, which makes the
 * samples of two profilers come out alike in number. At even steps it prints its memory.
 */
public final class LongCompile {
  public static final String READING = "memory ";

  private static final int READINGS = 60;

  private LongCompile() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    long millis = Long.parseLong(args[0]);
    // A class of the default package cannot be imported.
    Method compile = Class.forName("Compile").getMethod("main", String[].class);
    String reading = "";
    for (int step = 1; step <= READINGS; step++) {
      long due = millis * step / READINGS;
      if (reading.isEmpty() || cpuMillis() < due) {
        do {
          compile.invoke(null, (Object) new String[] {"2"});
        } while (cpuMillis() < due);
        reading = READING + cpuMillis() + " " + residentKilobytes() + " " + liveKilobytes();
      }
      // A short run may pass several steps at once, and then repeats its reading.
      System.out.println(reading);
    }
  }

  private static long cpuMillis() {
    return ProcessHandle.current().info().totalCpuDuration().map(Duration::toMillis).orElseThrow();
  }

  private static String residentKilobytes() throws IOException {
    return Files.readString(Path.of("/proc/self/status"))
        .replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1");
  }

  private static long liveKilobytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1024;
  }
}

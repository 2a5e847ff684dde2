package dev.hotline.agent.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.util.Platform;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Facts about the machine, most of them from Linux's {@code /proc} and {@code /sys}. */
public final class Machine {
  private static final int PAGE_BYTES = 4096;

  private final Path root;
  private final Platform platform;

  /** Reads the files under {@code root}, which is {@code /} outside tests. */
  public Machine(Path root) {
    this(root, Platform.current());
  }

  public Machine(Path root, Platform platform) {
    this.root = root;
    this.platform = platform;
  }

  public Platform platform() {
    return platform;
  }

  public boolean runs(Platform.Os os) {
    return platform.os() == os;
  }

  /** Whether musl's loader has started this process, even for a JVM that was built for glibc. */
  public boolean usesMusl() {
    String loader = "/ld-musl-" + (platform.processor().equals("x64") ? "x86_64" : "aarch64");
    // The first is cheap, and true too where musl is only installed.
    return root.resolve("lib" + loader + ".so.1").toFile().exists()
        && hasMapped("musl", line -> line.contains(loader) || line.contains("-musl/libc.so"));
  }

  /** The CPU's model, or an empty string. */
  public String cpuModel() {
    return cpuInfo("model name");
  }

  /** The frequency that the CPU is sold with, or failing that its present one. */
  public OptionalDouble nominalHertz() {
    String cpu = "sys/devices/system/cpu/cpu0/";
    double[] hertz = {
      1e3 * number(firstLine(cpu + "cpufreq/base_frequency"), "(\\d+)"),
      1e6 * number(firstLine(cpu + "acpi_cppc/nominal_freq"), "(\\d+)"),
      1e9 * number(cpuModel(), "@ *(\\d+(?:\\.\\d+)?) *GHz"),
      1e6 * number(cpuInfo("cpu MHz"), "(\\d+(?:\\.\\d+)?)"),
      1e3 * number(firstLine(cpu + "cpufreq/cpuinfo_max_freq"), "(\\d+)")
    };
    for (double known : hertz) {
      if (known > 0) {
        return OptionalDouble.of(known);
      }
    }
    return OptionalDouble.empty();
  }

  /** Whether the kernel lists its event sources, and none of them counts cycles. */
  public boolean lacksPmu() {
    return cycleCounters() == 0;
  }

  /** Whether it has two kinds of core, of which a plain hardware event counts on one. */
  public boolean isHybrid() {
    return cycleCounters() > 1;
  }

  /** The event sources that count cycles, or -1 if the kernel lists none at all. */
  private int cycleCounters() {
    File[] sources = root.resolve("sys/bus/event_source/devices").toFile().listFiles();
    if (sources == null) {
      return -1;
    }
    int count = 0;
    for (File source : sources) {
      if (new File(source, "events/cpu-cycles").exists()
          || new File(source, "events/cpu_cycles").exists()) {
        count++;
      }
    }
    return count;
  }

  /** Whether this process has a handler for a signal of Linux's. */
  public boolean catches(int signal) {
    return (statusBits("SigCgt") >>> (signal - 1) & 1) != 0;
  }

  private long statusBits(String key) {
    String line =
        firstLine("proc/self/status", key, candidate -> candidate.startsWith(key + ":\t"));
    return line.isEmpty() ? 0 : Long.parseUnsignedLong(line.substring(key.length() + 2), 16);
  }

  public FileDescriptors descriptors() {
    return new FileDescriptors(root.resolve("proc/self"));
  }

  /** Whether this process is known to have no perf event open. */
  public boolean lacksOpenPerfEvent() {
    File[] descriptors = root.resolve("proc/self/fd").toFile().listFiles();
    for (File descriptor : descriptors == null ? new File[0] : descriptors) {
      try {
        if (Files.readSymbolicLink(descriptor.toPath()).toString().endsWith("[perf_event]")) {
          return false;
        }
      } catch (IOException e) {
        // Unless it was closed meanwhile.
        if (descriptor.exists()) {
          return false;
        }
      }
    }
    return descriptors != null;
  }

  /** Whether a line of this process's memory map has a word in it, and passes a test. */
  public boolean hasMapped(String word, Predicate<String> test) {
    if (runs(Platform.Os.MACOS) && Jvmti.isLoaded()) {
      byte[] paths = Jvmti.libraryPaths();
      return paths != null && hasLibrary(new String(paths, UTF_8), word, test);
    }
    return !firstLine("proc/self/maps", word, test).isEmpty();
  }

  /** Each line of {@code paths} is tested as Linux would end it. */
  static boolean hasLibrary(String paths, String word, Predicate<String> test) {
    for (String path : paths.split("\n", -1)) {
      if (path.contains(word) && test.test(new File(path).exists() ? path : path + " (deleted)")) {
        return true;
      }
    }
    return false;
  }

  private String cpuInfo(String key) {
    String line = firstLine("proc/cpuinfo", key, candidate -> candidate.startsWith(key));
    return line.substring(line.indexOf(':') + 1).trim();
  }

  private String firstLine(String file) {
    return firstLine(file, "", line -> true);
  }

  /** It searches for the word first, since the interpreter is slow to part thousands of lines. */
  private String firstLine(String file, String word, Predicate<String> test) {
    try (InputStream in = new FileInputStream(root.resolve(file).toFile())) {
      String text = "\n";
      byte[] page = new byte[PAGE_BYTES];
      for (int read = 0; read >= 0; ) {
        read = in.read(page);
        text += read < 0 ? "\n" : new String(page, 0, read, ISO_8859_1);
        int whole = text.lastIndexOf('\n');
        for (int at = text.indexOf(word, 1); at > 0 && at < whole; ) {
          int end = text.indexOf('\n', at);
          String line = text.substring(text.lastIndexOf('\n', at - 1) + 1, end);
          if (test.test(line)) {
            return line;
          }
          at = text.indexOf(word, end + 1);
        }
        text = text.substring(whole);
      }
      return "";
    } catch (IOException e) {
      return ""; // Not Linux, or not this kind of CPU.
    }
  }

  private static double number(String text, String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    return found.find() ? Double.parseDouble(found.group(1)) : 0;
  }
}

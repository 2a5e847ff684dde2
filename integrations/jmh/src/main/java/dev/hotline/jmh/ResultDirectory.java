package dev.hotline.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Where one process of JMH puts a profile for each benchmark. Those of earlier processes go into a
 * numbered directory inside it, which no view of it reads, so they are neither mixed in nor lost.
 */
final class ResultDirectory {
  private static final String SUFFIX = ".jmh.hotline";
  private static final int MOST_CHARS = 180;
  // JMH makes a new profiler for each benchmark.
  private static final Map<Path, ResultDirectory> IN_USE = new HashMap<>();

  private final Path directory;
  private boolean cleared;

  ResultDirectory(Path directory) {
    this.directory = directory;
  }

  static synchronized ResultDirectory at(Path directory) {
    return IN_USE.computeIfAbsent(
        directory.toAbsolutePath().normalize(), key -> new ResultDirectory(directory));
  }

  /** Fails before any benchmark has run in vain. */
  void check() throws IOException {
    directory.toFile().mkdirs();
    if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
      throw new IOException("cannot write into " + directory + "; choose another with dir=DIR");
    }
  }

  /** A free name for a benchmark's profile. */
  Path claim(String benchmark, Consumer<String> messages) throws IOException {
    Path file = Files.createDirectories(directory).resolve(fileNameOf(benchmark));
    List<Path> earlier;
    try (Stream<Path> files = Files.list(directory)) {
      earlier =
          files
              .filter(it -> cleared ? it.equals(file) : it.toString().endsWith(SUFFIX))
              .collect(toList());
    }
    if (!earlier.isEmpty()) {
      int number = 1;
      while (Files.exists(directory.resolve("old-" + number))) {
        number++;
      }
      Path old = Files.createDirectory(directory.resolve("old-" + number));
      for (Path profile : earlier) {
        Files.move(profile, old.resolve(profile.getFileName()));
      }
      messages.accept("the profiles of an earlier run are now in " + old);
    }
    cleared = true;
    return file;
  }

  /** One that a shell needs no quotes for. A checksum keeps apart names that lose anything. */
  static String fileNameOf(String benchmark) {
    String plain = benchmark.replaceAll("[^\\w.=]", "-");
    if (plain.length() <= MOST_CHARS && plain.replace('-', ':').equals(benchmark)) {
      return plain + SUFFIX;
    }
    CRC32 checksum = new CRC32();
    checksum.update(benchmark.getBytes(UTF_8));
    return plain.substring(0, Math.min(plain.length(), MOST_CHARS))
        + "+"
        + Long.toHexString(checksum.getValue())
        + SUFFIX;
  }
}

package dev.hotline.annotator.attribution;

import dev.hotline.format.ClassBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The source of the recorded kernels, which every expected line comes from, and its classes. */
final class Shapes {
  static final Path DIRECTORY = Path.of("../library/src/test/resources/recorded");
  static final Path SOURCE = DIRECTORY.resolve("Shapes.java");
  // Surefire's forks compile at the same time, and one must not read what another is writing.
  static final Path CLASSES = Path.of("target/shapes/" + ProcessHandle.current().pid());

  private static final String KERNEL = "  static final class ";
  private static final String COST = "// cost ";
  private static final List<String> LINES;
  private static final List<ClassBytes> COMPILED;

  static {
    try {
      LINES = Files.readAllLines(SOURCE);
      COMPILED = compile(SOURCE, CLASSES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Shapes() {}

  /** Compiles a source of the default package. */
  static List<ClassBytes> compile(Path source, Path into) throws IOException {
    String[] arguments = {"--release", "17", "-proc:none", "-d", "" + into, "" + source};
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
      throw new IOException(source + " does not compile");
    }
    List<ClassBytes> classes = new ArrayList<>();
    try (Stream<Path> files = Files.list(into)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString().replace(".class", "");
        classes.add(new ClassBytes(name, Files.readAllBytes(file)));
      }
    }
    return classes;
  }

  static List<ClassBytes> classes() {
    return COMPILED;
  }

  static List<String> kernels() {
    return LINES.stream()
        .filter(line -> line.startsWith(KERNEL))
        .map(line -> line.substring(KERNEL.length()).replace(" {", ""))
        .toList();
  }

  /** The first line of a kernel that holds some text. */
  static int line(String kernel, String text) {
    return linesOf(kernel).filter(n -> LINES.get(n - 1).contains(text)).findFirst().orElseThrow();
  }

  /** Each costed line's share of its kernel. */
  static Map<Integer, Double> shares(String kernel) {
    Map<Integer, Double> costs = new TreeMap<>();
    linesOf(kernel)
        .filter(n -> LINES.get(n - 1).contains(COST))
        .forEach(n -> costs.put(n, Double.valueOf(LINES.get(n - 1).split(COST)[1])));
    double total = costs.values().stream().mapToDouble(cost -> cost).sum();
    costs.replaceAll((line, cost) -> cost / total);
    return costs;
  }

  private static IntStream linesOf(String kernel) {
    int first = LINES.indexOf(KERNEL + kernel + " {") + 1;
    return IntStream.iterate(first, n -> !LINES.get(n - 1).equals("  }"), n -> n + 1);
  }
}

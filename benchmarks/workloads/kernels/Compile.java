import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Runs javac in memory over generated sources: deep and varied stacks, a flat profile and thousands
 * of JIT compilations. The opposite of {@code Raster}, and the hard case for a profiler's overhead.
 *
 * <p>Usage: {@code java Compile [rounds]}. The work is fixed.
 */
public class Compile {
  private static final String TEMPLATE =
      "import java.util.*; import java.util.stream.*;"
          + "class Unit# { Map<String, List<Integer>> group(List<Integer> in) {"
          + "  return in.stream().filter(n -> n % 7 != #).map(n -> n * # + 1)"
          + "      .collect(Collectors.groupingBy(n -> \"k\" + n % 3, TreeMap::new,"
          + " Collectors.toList())); }"
          + "  <T extends Comparable<T>> T max(Iterable<? extends T> all) { T best = null;"
          + "    for (T t : all) if (best == null || t.compareTo(best) > 0) best = t; return best; } }";

  public static void main(String[] args) throws IOException {
    int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
    List<JavaFileObject> sources = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      sources.add(source("Unit" + i, TEMPLATE.replace("#", "" + i)));
    }

    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    long start = System.nanoTime();
    try (JavaFileManager files = discardingOutput(javac.getStandardFileManager(null, null, null))) {
      for (int round = 0; round < rounds; round++) {
        if (!javac.getTask(null, files, null, List.of("-proc:none"), null, sources).call()) {
          throw new IllegalStateException("the generated sources do not compile");
        }
      }
    }
    System.out.printf("rounds=%d millis=%d%n", rounds, (System.nanoTime() - start) / 1_000_000);
  }

  private static JavaFileObject source(String name, String text) {
    return new SimpleJavaFileObject(
        URI.create("memory:///" + name + ".java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  private static JavaFileManager discardingOutput(JavaFileManager files) {
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:///" + name + kind.extension), kind) {
          @Override
          public OutputStream openOutputStream() {
            return OutputStream.nullOutputStream();
          }
        };
      }
    };
  }
}

package dev.hotline.annotator.read;

import dev.hotline.util.Glob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The names of benchmarks, such as {@code com.acme.Sort.quick:avgt:size=10}: the method, the mode
 * and each parameter.
 */
public final class BenchmarkNames {
  private BenchmarkNames() {}

  /** Those of some files, in order. */
  public static List<String> in(List<InputFile> files) throws IOException {
    Set<String> names = new TreeSet<>();
    for (InputFile file : files) {
      names.addAll(file.benchmarks());
    }
    return List.copyOf(names);
  }

  /** A glob may leave out the package, the class, the mode and the parameters. */
  public static boolean matches(Glob glob, String name) {
    String[] parts = name.split(":", 3);
    List<String> endings = new ArrayList<>(List.of("", name.substring(parts[0].length())));
    for (int i = 1; i < parts.length; i++) {
      endings.add(":" + parts[i]);
    }
    for (int start = 0; start < parts[0].length(); start++) {
      String method = parts[0].substring(start);
      if ((start == 0 || parts[0].charAt(start - 1) == '.')
          && endings.stream().anyMatch(ending -> glob.matches(method + ending))) {
        return true;
      }
    }
    return false;
  }
}

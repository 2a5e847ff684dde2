package dev.hotline.annotator.cli;

import dev.hotline.annotator.profile.Glob;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.report.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One of opannotate's pairs of lists: what to include, where none means all, and what to exclude.
 */
record Filters(List<Glob> include, List<Glob> exclude) {
  /** A method goes by its name, with or without its class and package, or by its signature. */
  boolean keep(Method method) {
    return keep(
        () -> {
          String simple = method.className().substring(method.className().lastIndexOf('.') + 1);
          return List.of(
              method.name(),
              method.qualifiedName(),
              simple + "." + method.name(),
              method.className() + "::" + method.name(),
              simple + "::" + method.name(),
              Words.signature(method));
        });
  }

  /** A file goes by any run of the parts of its path, as recorded or as found. */
  boolean keep(SourceFile file, SourceFinder sources) {
    return keep(
        () -> {
          List<String> names = runsOf("/" + file.path());
          sources.peek(file).ifPresent(source -> names.addAll(tailsOf(source.location())));
          return names;
        });
  }

  private boolean keep(Supplier<List<String>> lazyNames) {
    if (include.isEmpty() && exclude.isEmpty()) {
      return true;
    }
    List<String> names = lazyNames.get();
    return (include.isEmpty() || matches(include, names)) && !matches(exclude, names);
  }

  private static boolean matches(List<Glob> globs, List<String> names) {
    return globs.stream().anyMatch(glob -> names.stream().anyMatch(glob::matches));
  }

  private static List<String> runsOf(String path) {
    List<String> runs = new ArrayList<>();
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      runs.addAll(tailsOf(path.substring(0, end)));
    }
    return runs;
  }

  private static List<String> tailsOf(String path) {
    List<String> tails = new ArrayList<>(List.of(path));
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      tails.add(path.substring(slash + 1));
    }
    return tails;
  }
}

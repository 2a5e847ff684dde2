package dev.hotline.api;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.stack.Method;
import dev.hotline.util.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One of opannotate's pairs of lists: what to include, where none means all, and what to exclude.
 */
record Filters(List<Glob> include, List<Glob> exclude) {
  static final Filters NONE = new Filters(List.of(), List.of());

  /** A method goes by its name, with or without its class and package, or by its signature. */
  boolean keep(Method method) {
    return keep(
        () -> {
          String simple = method.className().substring(method.className().lastIndexOf('.') + 1);
          return List.of(
              method.name(),
              method.qualifiedName(),
              simple + "." + method.name(),
              simple.substring(simple.lastIndexOf('$') + 1) + "." + method.name(),
              method.className() + "::" + method.name(),
              simple + "::" + method.name(),
              Words.signature(method));
        });
  }

  /**
   * A file goes by any run of the parts of its recorded path, and by where it was found or a
   * directory above that. Any run of the latter would make {@code java/*} match all of Maven's
   * {@code src/main/java}.
   */
  boolean keep(SourceFile file, SourceFinder sources) {
    return keep(
        () -> {
          List<String> names = new ArrayList<>();
          headsOf("/" + file.path()).forEach(head -> names.addAll(tailsOf(head)));
          sources.locationsOf(file).forEach(location -> names.addAll(headsOf(location)));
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

  private static List<String> headsOf(String path) {
    List<String> heads = new ArrayList<>();
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      heads.add(path.substring(0, end));
    }
    return heads;
  }

  private static List<String> tailsOf(String path) {
    List<String> tails = new ArrayList<>(List.of(path));
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      tails.add(path.substring(slash + 1));
    }
    return tails;
  }
}

package dev.hotline.annotator.diff.match;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The code of the classes that have a source map, under the lines where it was written. The code of
 * a Kotlin inline function is in the classes of its callers, and its own class need never load.
 */
final class MappedCode {
  private final Map<String, Map<Method, Body>> files = new HashMap<>();

  MappedCode(Sites lines, List<ClassBytes> classFiles) {
    for (ClassBytes file : classFiles) {
      Instructions.of(file).forEach((method, code) -> add(method, code, lines));
    }
  }

  /** The methods and inline functions of a file, with their code alone. */
  Map<Method, Body> in(String path) {
    return files.getOrDefault(path, Map.of());
  }

  /** A function that was inlined more than once has the code of its first copy. */
  private void add(Method method, Map<Integer, List<String>> code, Sites lines) {
    for (Map.Entry<Integer, List<String>> line : new TreeMap<>(code).entrySet()) {
      List<Site> sites = lines.ofLine(method, line.getKey());
      for (int i = 0; i < sites.size(); i++) {
        Site site = sites.get(i);
        if (site.line() != Frame.NO_LINE) {
          files
              .computeIfAbsent(site.file().path(), path -> new LinkedHashMap<>())
              .computeIfAbsent(site.method(), Body::new)
              .code()
              .putIfAbsent(site.line(), i == sites.size() - 1 ? line.getValue() : List.of());
        }
      }
    }
  }
}

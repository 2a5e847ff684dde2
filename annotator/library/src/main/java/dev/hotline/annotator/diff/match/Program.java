package dev.hotline.annotator.diff.match;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One version of a program, as far as its profile shows it. */
public final class Program {
  private final Profile profile;
  private final Map<String, Map<Method, Body>> files = new HashMap<>();
  private final MappedCode mapped;
  private final Map<String, Map<Method, List<Set<Integer>>>> loops = new HashMap<>();

  public Program(Profile profile, Sites located, Map<Site, ByRun> sites) {
    this.profile = profile;
    this.mapped =
        new MappedCode(
            located,
            profile.classes().keySet().stream()
                .filter(this::isMapped)
                .sorted()
                .flatMap(className -> classFile(className).stream())
                .toList());
    Map<Method, Body> bodies = new HashMap<>();
    sites.forEach(
        (site, cost) -> {
          Body body =
              files
                  .computeIfAbsent(site.file().path(), path -> new LinkedHashMap<>())
                  .computeIfAbsent(site.method(), Body::new);
          if (site.line() != Frame.NO_LINE) {
            body.sampled().merge(site.line(), cost.mean(), Double::sum);
          }
          bodies.put(site.method(), body);
        });
    for (Frame frame : profile.stacks().frames()) {
      Body body = bodies.get(frame.method());
      // At a method's entry the JVM reports index 0 with any line.
      if (body != null && frame.bci() > 0 && body.sampled().containsKey(frame.line())) {
        body.lineAt().put(frame.bci(), frame.line());
      }
    }
  }

  boolean has(String path) {
    return files.containsKey(path);
  }

  /** Whether anything shows that a file which both have is not the same in both. */
  boolean differs(String path, Program other) {
    Map<Method, Body> theirs = other.sampledIn(path);
    return hashesDiffer(path, other)
        || inlinedCodeMoved(path, other)
        || sampledIn(path).values().stream()
            .anyMatch(body -> conflict(body, theirs.getOrDefault(body.method(), body)));
  }

  private boolean hashesDiffer(String path, Program other) {
    return classesOf(path, other).stream()
        .anyMatch(it -> hashOf(it) != 0 && other.hashOf(it) != 0 && hashOf(it) != other.hashOf(it));
  }

  /**
   * The copies of an unchanged function can differ, as by a reified type, but not in their lines.
   */
  private boolean inlinedCodeMoved(String path, Program other) {
    Map<Method, Body> theirs = other.mapped.in(path);
    return mapped.in(path).values().stream()
        .filter(
            body ->
                hashOf(body.method().className()) == 0
                    || other.hashOf(body.method().className()) == 0)
        .flatMap(
            body ->
                ByCode.match(body, theirs.getOrDefault(body.method(), body))
                    .moved()
                    .entrySet()
                    .stream())
        .anyMatch(line -> !line.getKey().equals(line.getValue()));
  }

  /** The classes of a file that its edit has left as they were. */
  Set<String> unchangedIn(String path, Program other) {
    // The hashes of JFR recordings are both of today's class files, and so tell nothing.
    return hashesDiffer(path, other)
        ? classesOf(path, other).stream()
            .filter(it -> hashOf(it) != 0 && hashOf(it) == other.hashOf(it))
            .collect(toSet())
        : Set.of();
  }

  private static boolean conflict(Body one, Body other) {
    return one.lineAt().entrySet().stream()
        .anyMatch(
            at -> !other.lineAt().getOrDefault(at.getKey(), at.getValue()).equals(at.getValue()));
  }

  /** The methods of a file: those that were sampled, and all of each class file that is stored. */
  Map<Method, Body> methodsIn(String path, Program other) {
    Map<Method, Body> bodies = new LinkedHashMap<>(sampledIn(path));
    for (String className : classesOf(path, other)) {
      classFile(className)
          .filter(file -> !isMapped(className))
          .map(Instructions::of)
          .orElse(Map.of())
          .forEach((method, code) -> bodies.computeIfAbsent(method, Body::new).code().putAll(code));
    }
    mapped
        .in(path)
        .forEach(
            (method, it) -> bodies.computeIfAbsent(method, Body::new).code().putAll(it.code()));
    return bodies;
  }

  /** The lines of each loop, the largest first. None are known without the class file. */
  List<Set<Integer>> loopsOf(Method method) {
    return loops
        .computeIfAbsent(
            method.className(), name -> classFile(name).map(Instructions::loopsOf).orElse(Map.of()))
        .getOrDefault(method, List.of());
  }

  /** Whether a class names one of these methods, or may, since its file was read and not stored. */
  public boolean mayCall(String className, Set<String> methods) {
    return classFile(className)
        .map(
            file ->
                Instructions.of(file).values().stream()
                    .flatMap(lines -> lines.values().stream())
                    .flatMap(List::stream)
                    .anyMatch(methods::contains))
        .orElse(hashOf(className) != 0);
  }

  private boolean isMapped(String className) {
    ClassInfo type = profile.classes().get(className);
    return type != null && !type.smap().isEmpty();
  }

  private Map<Method, Body> sampledIn(String path) {
    return files.getOrDefault(path, Map.of());
  }

  private Set<String> classesOf(String path, Program other) {
    return List.of(this, other).stream()
        .flatMap(program -> program.sampledIn(path).keySet().stream())
        .map(Method::className)
        .collect(toSet());
  }

  private long hashOf(String className) {
    ClassInfo type = profile.classes().get(className);
    return type == null ? 0 : type.hash();
  }

  Optional<ClassBytes> classFile(String className) {
    return profile.classFile(className, hashOf(className));
  }
}

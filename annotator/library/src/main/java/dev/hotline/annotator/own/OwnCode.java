package dev.hotline.annotator.own;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.Origin;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.util.Glob;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The sampled classes that are the user's own.
 *
 * @param patterns what the user gave, or the globs that sum up those classes
 * @param given whether the user gave them
 */
public record OwnCode(Set<String> classes, List<String> patterns, boolean given) {
  // The packages of the agent's jar, whose sources are at hand in Hotline's own checkout.
  private static final Pattern AGENT =
      Pattern.compile("dev\\.hotline\\.(agent|format|jfr|shaded|stack|util)\\.");

  /** A sampled class. */
  private record Type(String name, SourceFile file, Origin origin) {
    String packageName() {
      return packageOf(name);
    }

    /** The user wrote it, but it is no part of the program or the tests that Gradle runs. */
    boolean isBuildScript() {
      return file.name().endsWith(".gradle") || file.name().endsWith(".gradle.kts");
    }

    /** A distribution installs a tool's libraries with no version in their names. */
    boolean isInAJarOfNoLibrary() {
      return !origin.jarName().isEmpty()
          && !origin.file().startsWith("/usr/share/")
          && !Libraries.isForeign(file);
    }

    String root() {
      return Libraries.rootOf(packageName());
    }
  }

  /** Those that match some patterns. */
  public static OwnCode matching(List<String> patterns, Profile profile, Sites sites) {
    List<Glob> globs = patterns.stream().map(Glob::new).toList();
    return new OwnCode(
        typesOf(profile, sites)
            .map(Type::name)
            .filter(name -> globs.stream().anyMatch(it -> it.matches(name)))
            .collect(toSet()),
        patterns,
        true);
  }

  /** Works them out from where they were loaded, the main classes, and the sources at hand. */
  public static OwnCode find(Profile profile, Sites sites, SourceFinder sources) {
    List<Type> types =
        typesOf(profile, sites)
            .filter(it -> !it.file().isFromJdk() && !it.isBuildScript())
            .toList();
    Set<String> mains = MainClasses.of(profile);
    Set<String> benchmarks = benchmarksOf(profile).collect(toSet());
    Set<Type> sure =
        types.stream()
            .filter(it -> benchmarks.contains(it.packageName()) || isSurelyOwn(it, mains, sources))
            .collect(toSet());
    // A main class is the user's unless it is a tool's launcher, and so are JMH's benchmarks.
    Set<String> roots =
        Stream.of(
                sure.stream().map(Type::packageName),
                mains.stream()
                    .filter(it -> !isFetched(it, profile) && !profile.fileOf(it).isFromJdk())
                    .map(OwnCode::packageOf),
                benchmarks.stream())
            .flatMap(names -> names)
            .filter(name -> !Libraries.isKnown(name))
            .map(Libraries::rootOf)
            .collect(toSet());
    List<Type> own =
        types.stream()
            .filter(
                it ->
                    sure.contains(it)
                        || (roots.contains(it.root()) && !Libraries.isKnown(it.packageName())))
            .toList();
    if (own.isEmpty()) {
      // A framework's own launcher has started it, far from its sources.
      own = types.stream().filter(Type::isInAJarOfNoLibrary).toList();
    }
    return new OwnCode(own.stream().map(Type::name).collect(toSet()), patternsOf(own), false);
  }

  private static Stream<Type> typesOf(Profile profile, Sites sites) {
    Map<String, SourceFile> files = new HashMap<>();
    for (int id = 0; id < sites.stacks().frames().size(); id++) {
      Site site = sites.of(id);
      ClassInfo info = site == null ? null : profile.classes().get(site.method().className());
      // A class with neither lines nor a class file was made while the program ran.
      if (site != null && (site.line() != Frame.NO_LINE || (info != null && info.hash() != 0))) {
        files.putIfAbsent(site.method().className(), site.file());
      }
    }
    Map<String, Origin> origins = new HashMap<>();
    return files.entrySet().stream()
        .filter(
            it -> !Libraries.isGenerated(it.getKey()) && !AGENT.matcher(it.getKey()).lookingAt())
        .map(
            it ->
                new Type(
                    it.getKey(),
                    it.getValue(),
                    origins.computeIfAbsent(it.getValue().origin(), Origin::of)));
  }

  private static boolean isSurelyOwn(Type type, Set<String> mains, SourceFinder sources) {
    Origin origin = type.origin();
    // Kotlin compiles its library's inline functions into the classes that call them.
    boolean isLoaded = !type.name().startsWith("kotlin.") && !type.name().startsWith("kotlinx.");
    boolean isKnown = Libraries.isKnown(type.packageName());
    return (origin.isApplicationClasses()
            && isLoaded
            && !type.name().startsWith("org.springframework.boot."))
        || (origin.isUnpacked()
            && (!isKnown
                || mains.stream()
                    .anyMatch(
                        it ->
                            !it.startsWith("org.springframework.boot.")
                                && Libraries.rootOf(packageOf(it)).equals(type.root()))))
        // A library's checkout may lie nearby, and a directory that the user names may hold one.
        || (!(isKnown && origin.isFetched())
            && sources.isAtHand(type.file(), !isKnown && !origin.isDependency()));
  }

  private static boolean isFetched(String className, Profile profile) {
    ClassInfo info = profile.classes().get(className);
    return info != null && Origin.of(info.origin()).isFetched();
  }

  private static Stream<String> benchmarksOf(Profile profile) {
    return profile.classes().keySet().stream()
        .map(OwnCode::packageOf)
        .filter(name -> name.endsWith("jmh_generated"))
        .map(OwnCode::packageOf);
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  /** The longest package that each root's classes share. Those with none go by their names. */
  private static List<String> patternsOf(List<Type> own) {
    Map<String, String> shared = new TreeMap<>();
    for (Type type : own) {
      if (type.packageName().isEmpty()) {
        String outermost = type.name().replaceFirst("(?<=.)\\$.*", "");
        shared.put(outermost, outermost);
      } else {
        shared.merge(type.root() + ".", type.packageName() + ".", OwnCode::sharedPackage);
      }
    }
    return shared.values().stream().map(prefix -> prefix + "*").toList();
  }

  private static String sharedPackage(String one, String other) {
    String prefix = one;
    while (!other.startsWith(prefix)) {
      prefix = prefix.substring(0, prefix.lastIndexOf('.', prefix.length() - 2) + 1);
    }
    return prefix;
  }

  /** These classes and another profile's, so that a comparison charges both sides alike. */
  public OwnCode and(OwnCode other) {
    return new OwnCode(
        Stream.concat(classes.stream(), other.classes.stream()).collect(toSet()),
        Stream.concat(patterns.stream(), other.patterns.stream()).distinct().toList(),
        given);
  }

  public boolean has(Method method) {
    return classes.contains(method.className());
  }
}

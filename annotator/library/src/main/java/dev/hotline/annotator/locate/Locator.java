package dev.hotline.annotator.locate;

import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Finds where in the source a frame is. */
final class Locator {
  private static final String UNNAMED_FUNCTION = "<inlined>";
  private static final Pattern ALWAYS_HAS_LINES = Pattern.compile(".*\\.(?:kts?|scala|groovy)");

  private final Profile profile;
  private final MethodLines methodLines;
  private final SourceFiles files;
  private final Set<String> classesWithLines = new HashSet<>();
  private final boolean jdkIsStripped;
  private final Map<String, Smap> smaps = new ConcurrentHashMap<>();

  Locator(Profile profile, MethodLines methodLines) {
    this.profile = profile;
    this.methodLines = methodLines;
    this.files = new SourceFiles(profile);
    for (Frame frame : profile.stacks().frames()) {
      if (frame.line() != Frame.NO_LINE) {
        classesWithLines.add(frame.method().className());
      }
    }
    this.jdkIsStripped =
        classesWithLines.stream().noneMatch(name -> name.startsWith("java."))
            && profile.stacks().frames().stream()
                .anyMatch(frame -> frame.bci() > 0 && isOfJdkSource(frame.method().className()));
  }

  synchronized SourceFile fileOf(String className) {
    return files.of(className);
  }

  /**
   * The frame's site, after that of its call if Kotlin inlined it. There is none for a frame whose
   * time belongs to the line that called it.
   *
   * @param version none if the class has only one, or if it is not known which ran
   */
  synchronized List<Site> sitesOf(Frame frame, Optional<Version> version) {
    if (frame.line() == Frame.NO_LINE && isPartOfItsCaller(frame)) {
      return List.of();
    }
    String className = frame.method().className();
    SourceFile file =
        version.map(v -> files.of(v.type(), v.label())).orElseGet(() -> files.of(className));
    ClassInfo type = version.map(Version::type).orElse(profile.classes().get(className));
    if (type == null || HiddenClasses.isOne(className)) {
      Method method = frame.method();
      return List.of(
          new Site(
              file,
              frame.line(),
              new Method(HiddenClasses.plain(className), method.name(), method.descriptor())));
    }
    if (frame.line() == Frame.NO_LINE && isMadeUp(frame, type)) {
      return List.of();
    }
    Site own = new Site(file, frame.line(), methodLines.methodOf(frame, type));
    Smap smap = smaps.computeIfAbsent(type.smap(), Smap::new);
    return mapped(own, smap, type);
  }

  /** Whether a compiler that writes lines gave this code none, as for a coroutine's machinery. */
  private boolean isMadeUp(Frame frame, ClassInfo type) {
    Map<Method, LineTable> tables = methodLines.of(type);
    boolean alwaysHasLines = ALWAYS_HAS_LINES.matcher(type.sourceFile()).matches();
    List<LineTable> candidates =
        tables.entrySet().stream()
            .filter(it -> it.getKey().name().equals(frame.method().name()))
            .filter(it -> it.getKey().descriptor().startsWith(frame.method().descriptor()))
            .map(Map.Entry::getValue)
            .toList();
    if (candidates.isEmpty()) {
      return alwaysHasLines;
    }
    return (alwaysHasLines || tables.values().stream().anyMatch(it -> !it.entries().isEmpty()))
        && candidates.stream()
            .map(LineTable::entries)
            .allMatch(it -> it.isEmpty() || Math.max(0, frame.bci()) < it.get(0).bci());
  }

  private List<Site> mapped(Site own, Smap smap, ClassInfo type) {
    Optional<Smap.Position> source = smap.sourceOf(own.line());
    if (source.isEmpty()) {
      // A servlet has code of its own around its page. Kotlin has merely lost the line.
      return List.of(
          smap.maps(own.file().name()) ? new Site(own.file(), Frame.NO_LINE, own.method()) : own);
    }
    Optional<Site> call = smap.callOf(own.line()).map(at -> siteAt(at, own, own.method()));
    if (source.get().isMadeUp()) {
      return call.stream().toList();
    }
    if (call.isEmpty()) {
      return List.of(siteAt(source.get(), own, own.method()));
    }
    String name =
        Optional.ofNullable(methodLines.of(type).get(own.method()))
            .flatMap((LineTable table) -> InlineFunctions.nameAt(table, own.line()))
            .orElse(UNNAMED_FUNCTION);
    Method function = new Method(source.get().className(), name, "");
    return List.of(call.get(), siteAt(source.get(), own, function));
  }

  private Site siteAt(Smap.Position position, Site host, Method method) {
    return new Site(files.of(position, host.file()), position.line(), method);
  }

  /** Tells stubs, native methods and the JVM's own glue from Java code that has lost its lines. */
  private boolean isPartOfItsCaller(Frame frame) {
    String className = frame.method().className();
    if (!frame.kind().isJava()
        || className.contains(HiddenClasses.LAMBDA)
        || HiddenClasses.isOne(className)) {
      return true;
    }
    ClassInfo info = profile.classes().get(className);
    boolean described = info != null && info.hash() != 0;
    if (info != null && info.nativeMethods().contains(frame.method().name())) {
      return true;
    }
    if (!described && frame.bci() > 0 && !isGlue(className) && !className.contains("$Proxy")) {
      return false; // It runs bytecode, so it is no native method.
    }
    return classesWithLines.contains(className)
        ? !described
        : className.contains("$Proxy")
            || (fileOf(className).isFromJdk() && !(jdkIsStripped && !isGlue(className)));
  }

  private static boolean isOfJdkSource(String className) {
    return className.startsWith("java.") && !isGlue(className) && !HiddenClasses.isOne(className);
  }

  /** The JDK's build generates these. */
  private static boolean isGlue(String className) {
    return className.startsWith("java.lang.invoke.")
        || className.startsWith("jdk.internal.reflect.Generated");
  }
}

package dev.hotline.annotator.locate;

import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.profile.MethodLines;
import dev.hotline.annotator.profile.MethodSpan;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The lines of each sampled method. A class file is parsed only when its source is asked about. */
public final class Spans {
  private final Profile profile;
  private final MethodLines methodLines;
  private final Locator locator;
  private final Map<SourceFile, Map<Method, Seen>> seen = new HashMap<>();

  /** A method of a class file that holds code of a source's method. */
  private record Host(Method method, Optional<Version> version) {}

  private record Seen(Set<Host> hosts, Set<Integer> lines) {
    Seen() {
      this(new LinkedHashSet<>(), new TreeSet<>());
    }
  }

  Spans(Profile profile, MethodLines methodLines, Locator locator) {
    this.profile = profile;
    this.methodLines = methodLines;
    this.locator = locator;
  }

  /** Notes the sites of one frame, of which the first has the frame's own method. */
  void add(List<Site> sites, Optional<Version> version) {
    for (Site site : sites) {
      Seen method =
          seen.computeIfAbsent(site.file(), file -> new LinkedHashMap<>())
              .computeIfAbsent(site.method(), m -> new Seen());
      method.hosts().add(new Host(sites.get(0).method(), version));
      method.lines().add(site.line());
    }
  }

  public List<MethodSpan> in(SourceFile file) {
    return seen.getOrDefault(file, Map.of()).keySet().stream().map(m -> of(file, m)).toList();
  }

  public MethodSpan of(SourceFile file, Method method) {
    Seen sampled = seenOf(file, method);
    Set<Integer> lines = new LinkedHashSet<>();
    boolean whole = false;
    boolean synthetic = false;
    for (Host host : sampled.hosts()) {
      LineTable table = typeOf(host).map(methodLines::of).orElse(Map.of()).get(host.method());
      if (table != null) {
        whole = true;
        synthetic |= table.synthetic() && host.method().equals(method);
        table.lines().stream()
            .map(line -> new Frame(host.method(), Frame.NO_BCI, line, FrameKind.JAVA))
            .flatMap(frame -> locator.sitesOf(frame, host.version()).stream())
            .filter(site -> site.file().equals(file) && site.method().equals(method))
            .forEach(site -> lines.add(site.line()));
      }
    }
    lines.addAll(sampled.lines());
    lines.remove(Frame.NO_LINE);
    return new MethodSpan(method, List.copyOf(lines), whole, synthetic);
  }

  /** Whether the class of a method that has no line was compiled without any. */
  public boolean isStripped(SourceFile file, Method method) {
    return seenOf(file, method).hosts().stream()
        .flatMap(host -> typeOf(host).stream())
        .anyMatch(this::isStripped);
  }

  /** Without the class file, the sign is that it names no source: -g:none removes both. */
  private boolean isStripped(ClassInfo type) {
    Map<Method, LineTable> tables = methodLines.of(type);
    return tables.isEmpty()
        ? type.hash() != 0 && type.sourceFile().isEmpty()
        : tables.values().stream().allMatch(table -> table.entries().isEmpty());
  }

  private Seen seenOf(SourceFile file, Method method) {
    return seen.getOrDefault(file, Map.of()).getOrDefault(method, new Seen());
  }

  private Optional<ClassInfo> typeOf(Host host) {
    String name = host.method().className();
    return profile.versions().containsKey(name)
        ? host.version().map(Version::type)
        : Optional.ofNullable(profile.classes().get(name));
  }
}

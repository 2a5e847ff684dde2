package dev.hotline.annotator.locate;

import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.profile.Footprint;
import dev.hotline.annotator.profile.MethodSpan;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** The lines of each sampled method. A class file is parsed only when its source is asked about. */
public final class Spans {
  private final Profile profile;
  private final MethodLines methodLines;
  private final Locator locator;
  private final Map<SourceFile, Map<Method, Seen>> seen = new HashMap<>();
  private final Map<SourceFile, Footprint> footprints = new HashMap<>();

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
  synchronized void add(List<Site> sites, Optional<Version> version) {
    for (Site site : sites) {
      Seen method =
          seen.computeIfAbsent(site.file(), file -> new LinkedHashMap<>())
              .computeIfAbsent(site.method(), m -> new Seen());
      boolean newHost = method.hosts().add(new Host(sites.get(0).method(), version));
      if (method.lines().add(site.line()) || newHost) {
        footprints.remove(site.file());
      }
    }
  }

  public synchronized Footprint in(SourceFile file) {
    return footprints.computeIfAbsent(file, this::footprintOf);
  }

  private Footprint footprintOf(SourceFile file) {
    Map<Method, Seen> methods = seen.getOrDefault(file, Map.of());
    SortedMap<Integer, Set<String>> names = new TreeMap<>();
    Set<ClassInfo> read = new HashSet<>();
    for (Seen method : methods.values()) {
      for (Host host : method.hosts()) {
        typeOf(host).filter(read::add).ifPresent(type -> addNames(type, host, file, names));
      }
    }
    return new Footprint(
        methods.keySet().stream().map(m -> spanOf(file, m, false)).toList(), names);
  }

  private void addNames(
      ClassInfo type, Host host, SourceFile file, Map<Integer, Set<String>> names) {
    for (Map.Entry<Method, Map<Integer, Set<String>>> method :
        methodLines.namesIn(type).entrySet()) {
      for (Map.Entry<Integer, Set<String>> line : method.getValue().entrySet()) {
        Frame frame = new Frame(method.getKey(), Frame.NO_BCI, line.getKey(), FrameKind.JAVA);
        List<Site> sites = locator.sitesOf(frame, host.version());
        Site written = sites.isEmpty() ? null : sites.get(sites.size() - 1);
        if (written != null && written.file().equals(file)) {
          names.computeIfAbsent(written.line(), l -> new HashSet<>()).addAll(line.getValue());
        }
      }
    }
  }

  public MethodSpan of(SourceFile file, Method method) {
    return spanOf(file, method, true);
  }

  /**
   * The lines of the class file, and the sampled ones.
   *
   * @param transformed whether a method counts that its class file lacks. A transformer added it,
   *     so its lines say nothing of the source.
   */
  private MethodSpan spanOf(SourceFile file, Method method, boolean transformed) {
    Seen sampled = seenOf(file, method);
    Set<Integer> lines = new LinkedHashSet<>();
    boolean whole = false;
    boolean synthetic = false;
    boolean stored = false;
    for (Host host : sampled.hosts()) {
      Map<Method, LineTable> tables = typeOf(host).map(methodLines::of).orElse(Map.of());
      LineTable table = tables.get(host.method());
      stored |= !tables.isEmpty();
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
    if (transformed || whole || !stored) {
      lines.addAll(sampled.lines());
    }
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

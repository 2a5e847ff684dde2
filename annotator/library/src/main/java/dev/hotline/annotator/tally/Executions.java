package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.Counted;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.MethodCounts;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** The exact counts of a profile, summed by line and by method. */
public final class Executions {
  private final Counted counted;
  private final double nanosPerWeight;
  private final Map<SourceFile, Map<Integer, Count>> lines = new LinkedHashMap<>();
  private final Map<Method, Count> methods = new HashMap<>();

  /**
   * How often a line ran, or a method was invoked.
   *
   * @param site for a line that several methods share, in the first of them
   * @param sinceNanos when the latest of its code began to be counted, or 0 for all along
   */
  public record Count(Site site, long times, long sinceNanos) {
    private static final Comparator<Count> LARGEST_FIRST =
        Comparator.comparingLong(Count::times)
            .reversed()
            .thenComparing(count -> count.site().file().path())
            .thenComparingInt(count -> count.site().line())
            .thenComparing(count -> count.site().method().toString());

    private Count plus(Count more) {
      return new Count(site, times + more.times, Math.max(sinceNanos, more.sinceNanos));
    }
  }

  /**
   * The first of a method's lines as the source has it. Kotlin numbers inlined code past its end.
   */
  private static Site startOf(MethodCounts method, Sites sites) {
    int first = method.lines().isEmpty() ? Frame.NO_LINE : method.lines().firstKey();
    return sites
        .of(new Frame(method.method(), Frame.NO_BCI, first, FrameKind.JAVA), 0, Sum.NONE)
        .stream()
        .findFirst()
        .map(site -> new Site(site.file(), site.line(), method.method()))
        .orElseGet(
            () -> new Site(sites.fileOf(method.method().className()), first, method.method()));
  }

  Executions(Profile profile, Sites sites, View view) {
    this.counted = profile.counted();
    double nanos =
        profile.unit() == Unit.SAMPLES
            ? (double)
                profile.recordings().stream().mapToLong(Recording::nanosPerSample).max().orElse(0)
            : profile.unit() == Unit.NANOSECONDS ? 1 : 0;
    // Either side may have done the work several times.
    this.nanosPerWeight = nanos * counted.lenders() / Math.max(1, profile.recordings().size());
    Map<SourceFile, Boolean> listed = new HashMap<>();
    for (MethodCounts method : counted.methods()) {
      for (Map.Entry<Integer, Long> line : method.lines().entrySet()) {
        List<Site> path =
            sites.of(
                new Frame(method.method(), Frame.NO_BCI, line.getKey(), FrameKind.JAVA),
                0,
                Sum.NONE);
        Site site = path.isEmpty() ? null : path.get(path.size() - 1);
        if (site != null
            && site.line() != Frame.NO_LINE
            && view.methods().test(site.method())
            && listed.computeIfAbsent(site.file(), view.files()::test)) {
          lines
              .computeIfAbsent(site.file(), file -> new HashMap<>())
              .merge(
                  site.line(), new Count(site, line.getValue(), method.sinceNanos()), Count::plus);
        }
      }
      Site start = startOf(method, sites);
      if (view.methods().test(start.method())
          && listed.computeIfAbsent(start.file(), view.files()::test)) {
        methods.merge(
            method.method(),
            new Count(start, method.invocations(), method.sinceNanos()),
            Count::plus);
      }
    }
  }

  public boolean isEmpty() {
    return methods.isEmpty() && lines.isEmpty();
  }

  /** Whether the samples are from a run without probes, so that a time per execution is true. */
  public boolean isBorrowed() {
    return counted.borrowed();
  }

  /** Nothing, for a line that was not counted. */
  public OptionalLong of(SourceFile file, int line) {
    Count count = lines.getOrDefault(file, Map.of()).get(line);
    return count == null ? OptionalLong.empty() : OptionalLong.of(count.times());
  }

  /** A line's self for each execution, where the counts are borrowed and are of the whole run. */
  public OptionalDouble nanosEach(LineCost line) {
    Count count = lines.getOrDefault(line.file(), Map.of()).get(line.line());
    double nanos = (double) line.cost().self() * nanosPerWeight;
    return count != null && count.times() > 0 && count.sinceNanos() == 0 && nanos > 0
        ? OptionalDouble.of(nanos / (double) count.times())
        : OptionalDouble.empty();
  }

  /** The count of a file's most executed line. */
  public long mostIn(SourceFile file) {
    return lines.getOrDefault(file, Map.of()).values().stream()
        .mapToLong(Count::times)
        .max()
        .orElse(0);
  }

  /** Every counted line, most executed first. */
  public List<Count> lines() {
    return lines.values().stream()
        .flatMap(file -> file.values().stream())
        .sorted(Count.LARGEST_FIRST)
        .toList();
  }

  /** Every counted method, most invoked first. */
  public List<Count> methods() {
    return methods.values().stream().sorted(Count.LARGEST_FIRST).toList();
  }

  /** What was wanted and not counted, with the reasons. */
  public Map<String, String> skipped() {
    return counted.skipped();
  }
}

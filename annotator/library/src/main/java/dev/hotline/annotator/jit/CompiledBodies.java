package dev.hotline.annotator.jit;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Compilation;
import dev.hotline.format.InlineDecision;
import dev.hotline.format.JitLog;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The compilations of one recording, and which of them a frame ran in. The JVM gives neither a
 * sample nor a piece of code the id of its compilation, so they are matched by what they show.
 */
final class CompiledBodies {
  // Other compilers do not log their decisions, and JDK 11 names none.
  private static final Set<String> LOGGING_COMPILERS = Set.of("", "c1", "c2");

  // A sample's time is rounded down to its slice, and code runs before its compilation has ended.
  private static final long SLACK_MILLIS = 2 * Sum.SLICE_NANOS / 1_000_000;

  // On a busy machine the compiler's thread may wait far longer before it logs that end.
  private static final long MOST_SLACK_MILLIS = 2000;

  private final Recording recording;
  private final HiddenNames names;
  private final CallIndex classes;
  private final Map<Method, List<Compilation>> compilations;
  private final Map<Integer, List<InlineDecision>> decisions;
  private final Map<Method, List<CompiledBody>> byRoot = new LinkedHashMap<>();
  private final Map<Blank, CompiledBody> blanks = new LinkedHashMap<>();
  private final Map<Long, CompiledBody> byCode = new HashMap<>();

  private record Blank(Method root, Tier tier) {}

  private record Rated(CompiledBody body, BodyMatch fit) {}

  CompiledBodies(Recording recording, HiddenNames names, CallIndex classes) {
    this.classes = classes;
    this.recording = recording;
    this.names = names;
    List<JitLog> logs = recording.jit().logs();
    this.compilations =
        logs.stream()
            .flatMap(log -> log.compilations().stream())
            .filter(it -> LOGGING_COMPILERS.contains(it.compiler()))
            .collect(groupingBy(it -> names.of(it.method())));
    this.decisions =
        logs.stream()
            .flatMap(log -> log.decisions().stream())
            .collect(groupingBy(InlineDecision::compilation));
  }

  private List<CompiledBody> of(Method root) {
    return byRoot.computeIfAbsent(
        root,
        method ->
            new ArrayList<>(
                compilations.getOrDefault(method, List.of()).stream()
                    .map(
                        it ->
                            new CompiledBody(it, decisions.getOrDefault(it.id(), List.of()), names))
                    .toList()));
  }

  /** Gives sampled code to the last compilation that fits it and had ended by its first sample. */
  void add(long id, NmethodCalls code, Tier tier, long weight) {
    long slice = recording.jit().firstSlices().getOrDefault(id, 0);
    long sampled = recording.run().number(Fact.START_MILLIS) + slice * Sum.SLICE_NANOS / 1_000_000;
    List<CompiledBody> all = of(code.top().method);
    CompiledBody body =
        all.stream()
            .filter(it -> it.tier == tier && it.code() == null && !Sum.isCoarse(id))
            .filter(it -> endOf(it) <= sampled + MOST_SLACK_MILLIS)
            .filter(it -> tier != Tier.C2 || !code.decoded() || isOsr(it) == code.poisoned())
            .map(it -> new Rated(it, BodyMatch.of(it, code)))
            .filter(it -> it.fit().isPossible())
            .min(
                comparingInt((Rated it) -> it.fit().doubts())
                    .thenComparing(it -> endOf(it.body()) > sampled + SLACK_MILLIS)
                    .thenComparingLong(it -> -endOf(it.body())))
            .map(Rated::body)
            .orElseGet(() -> new CompiledBody(code.top().method, tier));
    if (body.logged == null) {
      all.add(body);
    }
    body.merge(code);
    body.own = weight;
    byCode.put(id, body);
  }

  /**
   * The body of a frame. One that has called another has no address, and of the compilations that
   * could have made it, gets the one with the most samples, or else the last and best.
   */
  CompiledBody of(PhysicalFrame physical, Tier tier, long code) {
    Frame root = physical.frames().get(0);
    CompiledBody known = byCode.get(code);
    if (known != null && known.tier == tier && known.top.method.equals(root.method())) {
      return known;
    }
    boolean bound = classes.isBound(physical.frames().get(physical.frames().size() - 1));
    Comparator<CompiledBody> likeliest =
        Comparator.<CompiledBody>comparingLong(it -> it.own)
            .thenComparing(it -> it.tier)
            .thenComparingLong(CompiledBodies::endOf)
            .reversed();
    return of(root.method()).stream()
        .filter(it -> tier == Tier.COMPILED || it.tier == tier)
        .filter(it -> it.logged == null || !Sum.isCoarse(code))
        .map(it -> new Rated(it, BodyMatch.of(it, physical, bound)))
        .filter(it -> it.fit().isPossible())
        .min(comparingInt((Rated it) -> it.fit().doubts()).thenComparing(Rated::body, likeliest))
        .map(Rated::body)
        .orElseGet(
            () ->
                blanks.computeIfAbsent(
                    new Blank(root.method(), tier), blank -> new CompiledBody(blank.root(), tier)));
  }

  /** Those that a sample has been charged to. */
  List<CompiledBody> sampled() {
    List<CompiledBody> all = new ArrayList<>(blanks.values());
    byRoot.values().forEach(all::addAll);
    return all.stream().filter(body -> body.top.time.total() > 0).toList();
  }

  static boolean isOsr(CompiledBody body) {
    NmethodCalls code = body.code();
    return body.logged != null ? body.logged.isOsr() : code != null && code.poisoned();
  }

  private static long endOf(CompiledBody body) {
    return body.logged == null ? 0 : body.logged.endMillis();
  }
}

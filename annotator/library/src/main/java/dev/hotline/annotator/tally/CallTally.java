package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.locate.SourceMethod;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Frame;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The callers and the callees of each line. Like a total, a call counts once in a sample, however
 * often a recursion repeats it.
 */
public final class CallTally {
  private final Sites sites;
  private final StackTree stacks;
  private final Summation sums;
  private final BitSet glue = new BitSet();
  private final Map<SourceLine, List<Call>> callers = new HashMap<>();
  private final Map<SourceLine, List<Call>> callees = new HashMap<>();

  /**
   * The other end of a line's call.
   *
   * @param line a caller's line; for a callee, that on which most of this call's weight is
   * @param weight that of the samples in which the call is on the stack
   */
  public record Call(Routine routine, int line, long weight) {}

  /** A line's call of a method, whichever line of that ran. */
  public record Invocation(Site from, SourceMethod to, long weight) {}

  private record Edge(SourceLine from, Routine routine, int line) {}

  private record Callee(SourceLine from, Routine routine) {}

  public CallTally(Charges charges) {
    this.sites = charges.sites();
    this.stacks = sites.stacks();
    this.sums = charges.sums();
    for (int id = 0; id < stacks.frames().size(); id++) {
      glue.set(id, Routine.isGlue(stacks.frames().get(id), sites.of(id)));
    }
    sumCallers();
    sumCallees();
  }

  private BitSet withoutSite() {
    BitSet withoutSite = new BitSet();
    for (int id = 0; id < stacks.frames().size(); id++) {
      withoutSite.set(id, sites.of(id) == null);
    }
    return withoutSite;
  }

  private void sumCallers() {
    int[] above = nearestCallers(withoutSite());
    totals(above, stack -> edge(stack, above[stack]))
        .forEach((edge, weight) -> add(callers, edge, weight));
  }

  private void sumCallees() {
    int[] above = nearestCallers(glue);
    IntFunction<@Nullable Edge> edges =
        stack -> glue.get(stacks.frameId(stack)) ? null : edge(above[stack], stack);
    Map<Callee, Integer> hottestLines = new HashMap<>();
    totals(above, edges).entrySet().stream()
        .sorted(Map.Entry.<Edge, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .forEach(edge -> hottestLines.putIfAbsent(calleeOf(edge), edge.line()));
    IntFunction<@Nullable Callee> methods =
        stack -> {
          Edge edge = edges.apply(stack);
          return edge == null ? null : calleeOf(edge);
        };
    totals(above, methods)
        .forEach(
            (callee, weight) -> {
              int line = hottestLines.getOrDefault(callee, Frame.NO_LINE);
              add(callees, new Edge(callee.from(), callee.routine(), line), weight);
            });
  }

  private static Callee calleeOf(Edge edge) {
    return new Callee(edge.from(), edge.routine());
  }

  private static void add(Map<SourceLine, List<Call>> calls, Edge edge, long weight) {
    calls
        .computeIfAbsent(edge.from(), line -> new ArrayList<>())
        .add(new Call(edge.routine(), edge.line(), weight));
  }

  /** Every call from a line to a Java method, heaviest first. It is summed anew each time. */
  public List<Invocation> invocations() {
    int[] above = nearestCallers(withoutSite());
    IntFunction<Map.@Nullable Entry<Site, SourceMethod>> ends =
        stack -> {
          Site from = sites.of(stacks.frameId(above[stack]));
          Site to = sites.of(stacks.frameId(stack));
          return from == null || to == null ? null : Map.entry(from, to.sourceMethod());
        };
    return totals(above, ends).entrySet().stream()
        .map(it -> new Invocation(it.getKey().getKey(), it.getKey().getValue(), it.getValue()))
        .sorted(comparingLong(Invocation::weight).reversed())
        .toList();
  }

  /** For each stack, the nearest caller whose frame is not among those passed over. */
  private int[] nearestCallers(BitSet passedOver) {
    int[] above = new int[stacks.size()];
    for (int stack = 1; stack < above.length; stack++) {
      int caller = stacks.caller(stack);
      boolean passed = caller != StackTree.EMPTY && passedOver.get(stacks.frameId(caller));
      above[stack] = passed ? above[caller] : caller;
    }
    return above;
  }

  /** From the line of one stack's innermost frame, if it has one, to that of another. */
  private @Nullable Edge edge(int from, int to) {
    Site start = sites.of(stacks.frameId(from));
    Site end = sites.of(stacks.frameId(to));
    return start == null
        ? null
        : new Edge(
            start.sourceLine(),
            Routine.of(stacks.frame(to), end),
            end == null ? Frame.NO_LINE : end.line());
  }

  /** The total of each key, which follows from a stack's frame and from that above it alone. */
  private <K> Map<K, Long> totals(int[] above, IntFunction<@Nullable K> keyOfStack) {
    Map<K, Integer> ids = new LinkedHashMap<>();
    Map<Long, Integer> idsByFrames = new HashMap<>();
    long frames = stacks.frames().size();
    int[] keys = new int[stacks.size()];
    for (int stack = 1; stack < keys.length; stack++) {
      int at = stack;
      keys[stack] =
          above[stack] == StackTree.EMPTY || sums.weightBelow(stack) == 0
              ? Summation.NO_KEY
              : idsByFrames.computeIfAbsent(
                  stacks.frameId(above[stack]) * frames + stacks.frameId(stack),
                  pair -> idOf(keyOfStack.apply(at), ids));
    }
    long[] totals = sums.totals(keys, ids.size());
    Map<K, Long> byKey = new LinkedHashMap<>();
    ids.forEach((key, id) -> byKey.put(key, totals[id]));
    return byKey;
  }

  private static <K> int idOf(@Nullable K key, Map<K, Integer> ids) {
    return key == null ? Summation.NO_KEY : ids.computeIfAbsent(key, k -> ids.size());
  }

  /** The lines from which this line's method was called, heaviest first. */
  public List<Call> callersOf(SourceFile file, int line) {
    return heaviestFirst(callers, new SourceLine(file, line));
  }

  /** The methods, stubs and native functions that this line called, heaviest first. */
  public List<Call> calleesOf(SourceFile file, int line) {
    return heaviestFirst(callees, new SourceLine(file, line));
  }

  private static List<Call> heaviestFirst(Map<SourceLine, List<Call>> calls, SourceLine line) {
    return calls.getOrDefault(line, List.of()).stream()
        .sorted(comparingLong(Call::weight).reversed())
        .toList();
  }
}

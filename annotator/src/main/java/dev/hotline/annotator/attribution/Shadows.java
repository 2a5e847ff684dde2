package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.rules.Evidence;
import dev.hotline.annotator.attribution.x86.DataFlow;
import dev.hotline.annotator.attribution.x86.Insn;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Takes time off the counter of a loop that waits for a chain of slow instructions. The counter's
 * few instructions ran long before, and retire while the chain's next link is at work. Intel's
 * processors take interrupts there, though the loop would be no faster without them.
 */
final class Shadows {
  private static final int REACH = 32;

  private final Evidence evidence;
  private final Machine code;
  private final long[] samples;

  /** Takes the samples at each instruction's address, which tell the instructions that stall. */
  Shadows(Evidence evidence, long[] samples) {
    this.evidence = evidence;
    this.code = evidence.code();
    this.samples = samples;
  }

  /** The instructions that were at work when this one retired, just before the sampled address. */
  List<Share> over(int index, int sampled) {
    List<Share> itself = List.of(new Share(index, 1));
    if (!isQuick(index) || !isNearJumpBack(index)) {
      return itself;
    }
    List<Integer> ahead = reach(index, this::successors);
    List<Integer> next = stalling(ahead);
    if (next.isEmpty()) {
      return itself;
    }
    List<Integer> around = reach(index, this::predecessors);
    List<Integer> previous = stalling(around);
    around.addAll(ahead);
    Span loop = loopOf(around, next, previous);
    // More time than a link takes, or time on the way out, is that of a mispredicted branch.
    if (!loop.has(sampled)
        || samples[sampled] > previous.stream().mapToLong(this::stall).sum()
        || !onlyCounts(index, loop)
        || !next.stream().allMatch(link -> waitsFor(link, previous))) {
      return itself;
    }
    // With a share of nothing, it still shows that the line is inferred.
    List<Share> shares = new ArrayList<>(List.of(new Share(index, 0)));
    next.forEach(link -> shares.add(new Share(link, (double) stall(link))));
    return shares;
  }

  /** Spares most instructions of a large program the searches. */
  private boolean isNearJumpBack(int index) {
    for (int at = Math.max(0, index - REACH); at < Math.min(code.size(), index + REACH); at++) {
      if (code.isConditional(at) && code.target(at) != Machine.NONE && code.target(at) <= at) {
        return true;
      }
    }
    return false;
  }

  private record Span(int first, int last) {
    boolean has(int index) {
      return first <= index && index <= last;
    }
  }

  /** The code that the jumps back go around. It is empty unless it holds all of the links. */
  private Span loopOf(List<Integer> around, List<Integer> next, List<Integer> previous) {
    int first = code.size();
    int last = Machine.NONE;
    for (int jump : around) {
      int target = code.target(jump);
      if (target != Machine.NONE && target <= jump) {
        first = Math.min(first, target);
        last = Math.max(last, jump);
      }
    }
    Span loop = new Span(first, last);
    return next.stream().allMatch(loop::has) && previous.stream().allMatch(loop::has)
        ? loop
        : new Span(0, Machine.NONE);
  }

  /** Whether all that the loop computes for an instruction comes quickly from a counter. */
  private boolean onlyCounts(int index, Span loop) {
    List<Integer> sources = reach(index, at -> definitions(at, loop));
    return sources.size() < REACH
        && sources.stream().allMatch(this::isQuick)
        && sources.stream()
            .anyMatch(at -> code.insn(at).addsConstant() || code.op(at) == Op.ADDRESS);
  }

  /** A load waits only for its address. */
  private boolean waitsFor(int link, List<Integer> previous) {
    Span anywhere = new Span(0, code.size());
    for (int operand : definitions(link, anywhere)) {
      if ((computesSlowly(code.insn(link)) || code.insn(link).loadsAt(code.insn(operand)))
          && reach(operand, at -> definitions(at, anywhere)).stream()
              .anyMatch(previous::contains)) {
        return true;
      }
    }
    return false;
  }

  /** The nearest instructions, by steps that go on only from quick ones. */
  private List<Integer> reach(int start, IntFunction<int[]> step) {
    List<Integer> found = new ArrayList<>(List.of(start));
    for (int done = 0; done < found.size() && found.size() < REACH; done++) {
      if (isQuick(found.get(done))) {
        for (int other : step.apply(found.get(done))) {
          if (!found.contains(other)) {
            found.add(other);
          }
        }
      }
    }
    return found;
  }

  private int[] successors(int index) {
    int next = code.fallsThrough(index) && index + 1 < code.size() ? index + 1 : Machine.NONE;
    return IntStream.of(next, code.target(index))
        .filter(to -> to != Machine.NONE && !evidence.idioms().isRareEdge(index, to))
        .toArray();
  }

  private int[] predecessors(int index) {
    return IntStream.of(evidence.flow().predecessors(index))
        .filter(from -> !evidence.idioms().isRareEdge(from, index))
        .toArray();
  }

  private int[] definitions(int index, Span within) {
    return evidence.values().inputsOf(index).stream()
        .map(DataFlow.Input::definitions)
        .flatMap(List::stream)
        .mapToInt(Integer::intValue)
        .filter(within::has)
        .toArray();
  }

  private List<Integer> stalling(List<Integer> instructions) {
    List<Integer> found = new ArrayList<>();
    for (int index : instructions) {
      if (stall(index) > 0 && !isQuick(index) && code.op(index) != Op.POLL) {
        found.add(index);
      }
    }
    return found;
  }

  private long stall(int index) {
    return index + 1 < samples.length ? samples[index + 1] : 0;
  }

  private boolean isQuick(int index) {
    Insn insn = code.insn(index);
    return switch (insn.op()) {
      case STORE, CALL, RETURN, POLL -> false;
      default -> !insn.loads() && !computesSlowly(insn);
    };
  }

  private static boolean computesSlowly(Insn insn) {
    return switch (insn.op()) {
      case MULTIPLY, MULTIPLY_ADD, DIVIDE, SQUARE_ROOT, CONVERT, BITS -> true;
      case ADD, SUBTRACT -> insn.operation().floating();
      default -> false;
    };
  }
}

package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.ControlFlow;
import dev.hotline.annotator.attribution.machine.DataFlow;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Walks through the instructions of a loop that cannot stall, as far as the nearest that can. Each
 * walk is bounded.
 */
record QuickPaths(MachineCode code, ControlFlow flow, DataFlow values) {
  private static final int REACH = 32;

  /** The instructions from one to another. */
  record Span(int first, int last) {
    boolean has(int index) {
      return first <= index && index <= last;
    }

    private boolean surrounds(Span other) {
      return !equals(other) && has(other.first) && has(other.last);
    }
  }

  boolean isQuick(int index) {
    Insn insn = code.insn(index);
    Op op = insn.op();
    boolean waits = op.isCall() || op == Op.RETURN || op == Op.POLL || op == Op.FENCE;
    return !waits && !op.isSlow() && !insn.access().isInHeap();
  }

  private static boolean addsConstant(Insn insn) {
    return (insn.op() == Op.ADD || insn.op() == Op.SUBTRACT) && insn.constant() != Constants.NONE;
  }

  private static boolean loadsAt(Insn load, Insn maker) {
    return load.access().loadsHeap() && (load.access().registers() & maker.writes()) != 0;
  }

  /**
   * The innermost loop of an instruction, by the jumps back that follow it closely. One with
   * branches may have several. The span is empty where there is none.
   */
  Span loopAround(int index) {
    List<Span> loops = new ArrayList<>();
    for (int at = index; at < Math.min(code.size(), index + REACH); at++) {
      int target = code.target(at);
      if (target != MachineCode.NONE && target <= index) {
        loops.add(new Span(target, at));
      }
    }
    int first = code.size();
    int last = MachineCode.NONE;
    for (Span loop : loops) {
      if (loops.stream().noneMatch(loop::surrounds)) {
        first = Math.min(first, loop.first());
        last = Math.max(last, loop.last());
      }
    }
    return new Span(first, last);
  }

  /** This instruction and those that can run before it. */
  List<Integer> behind(int index, Span loop) {
    return reach(
        index, loop, at -> IntStream.of(flow.predecessors(at)).filter(from -> !code.isRare(from)));
  }

  /** This instruction and those that can run after it. */
  List<Integer> ahead(int index, Span loop) {
    return reach(
        index,
        loop,
        at ->
            IntStream.of(code.fallsThrough(at) ? at + 1 : MachineCode.NONE, code.target(at))
                .filter(to -> loop.has(to) && !code.isRare(at)));
  }

  /** Whether all that the loop computes for an instruction comes quickly from a counter. */
  boolean onlyCounts(int index, Span loop) {
    List<Integer> sources = reach(index, loop, values::makers);
    if (sources.size() >= REACH || !sources.stream().allMatch(this::isQuick)) {
      return false;
    }
    List<Integer> carried = sources.stream().filter(at -> feedsItself(at, loop)).toList();
    return !carried.isEmpty()
        && carried.stream()
            .allMatch(at -> addsConstant(code.insn(at)) || code.op(at) == Op.ADDRESS);
  }

  private boolean feedsItself(int index, Span loop) {
    return reach(index, loop, values::makers).stream()
        .anyMatch(source -> values.makers(source).anyMatch(at -> at == index));
  }

  /** Whether a slow instruction needs the result of one of some others. A load needs an address. */
  boolean waitsFor(int index, List<Integer> others, Span loop) {
    Insn insn = code.insn(index);
    return values
        .makers(index)
        .filter(at -> loop.has(at) && (insn.op().isSlow() || loadsAt(insn, code.insn(at))))
        .anyMatch(at -> reach(at, loop, values::makers).stream().anyMatch(others::contains));
  }

  private List<Integer> reach(int start, Span loop, IntFunction<IntStream> step) {
    List<Integer> found = new ArrayList<>(List.of(start));
    for (int done = 0; done < found.size() && found.size() < REACH; done++) {
      if (isQuick(found.get(done))) {
        for (int other : step.apply(found.get(done)).toArray()) {
          if (loop.has(other) && !found.contains(other)) {
            found.add(other);
          }
        }
      }
    }
    return found;
  }
}

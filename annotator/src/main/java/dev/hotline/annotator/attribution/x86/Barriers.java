package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Mnemonic;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Recognizes G1's barriers around a store of a reference. The one before it tests whether the
 * collector is marking, and the one after it whether the reference crosses regions. Each test opens
 * a side path that works on the thread's queue and comes back.
 */
public final class Barriers {
  private static final int MAX_PATH = 80;
  private static final int MAX_STEPS_BACK = 6;
  private static final int TEST_LENGTH = 4;

  private final Machine code;
  private final ControlFlow flow;
  private final Map<Integer, Set<Integer>> byBranch = new HashMap<>();

  public Barriers(Machine code, ControlFlow flow) {
    this.code = code;
    this.flow = flow;
  }

  /** The branch that opens the barrier that an instruction is in, or {@link Machine#NONE}. */
  public int branchOf(int index) {
    for (int at = index; at < Math.min(code.size(), index + TEST_LENGTH); at++) {
      if (opens(at, index)) {
        return at;
      }
    }
    int at = index;
    for (int steps = 0; steps < MAX_STEPS_BACK; steps++) {
      int[] before = flow.predecessors(flow.runStart(at));
      for (int branch = at; branch >= Math.max(flow.runStart(at), at - MAX_PATH); branch--) {
        if (opens(branch, index)) {
          return branch;
        }
      }
      if (before.length == 0) {
        break;
      }
      at = before[0];
    }
    return Machine.NONE;
  }

  private boolean opens(int branch, int member) {
    return code.isConditional(branch)
        && byBranch.computeIfAbsent(branch, this::membersOf).contains(member);
  }

  private Set<Integer> membersOf(int branch) {
    if (branch < TEST_LENGTH || !code.fallsThrough(branch)) {
      return Set.of();
    }
    int shift = code.insn(branch - 1).is(Mnemonic.TEST) ? branch - 2 : branch - 1;
    boolean marking = code.insn(branch - 1).testsThreadFlag();
    if (!marking && !(code.insn(shift).is(Mnemonic.SHR) && code.insn(shift - 1).is(Mnemonic.XOR))) {
      return Set.of();
    }
    // Either test skips the path on zero, and the JIT lays the likelier side out first.
    boolean jumpsOver = code.insn(branch).is(Mnemonic.JE);
    Set<Integer> members =
        jumpsOver ? path(branch + 1, code.target(branch)) : path(code.target(branch), branch + 1);
    if (members.stream().noneMatch(at -> code.insn(at).usesThread())) {
      return Set.of();
    }
    for (int at = marking ? branch - 1 : shift - 1; at <= branch; at++) {
      members.add(at);
    }
    return members;
  }

  /** The instructions from one to another, or none unless every way leads there soon. */
  private Set<Integer> path(int start, int end) {
    Set<Integer> found = new HashSet<>();
    for (Deque<Integer> pending = new ArrayDeque<>(List.of(start)); !pending.isEmpty(); ) {
      int at = pending.remove();
      if (at == Machine.NONE || found.size() > MAX_PATH) {
        return new HashSet<>();
      }
      if (at != end && found.add(at)) {
        if (code.fallsThrough(at)) {
          pending.add(at + 1);
        }
        if (code.isConditional(at) || !code.fallsThrough(at)) {
          pending.add(code.target(at));
        }
      }
    }
    return found;
  }
}

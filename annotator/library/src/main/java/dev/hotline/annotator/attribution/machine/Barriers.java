package dev.hotline.annotator.attribution.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Marks the barriers around a store of a reference. G1's first tests whether the collector is
 * marking, and its second whether the reference crosses regions. Each test opens a side path that
 * works on the thread's queue and comes back. The other generational collectors mark a card.
 */
public final class Barriers {
  private static final int MAX_PATH = 160;
  private static final int MAX_APART = 16;
  private static final int CARD_SHIFT = 9;

  private final MachineCode code;

  public Barriers(MachineCode code) {
    this.code = code;
  }

  public void mark() {
    for (int index = 0; index < code.size(); index++) {
      if (code.leader(index) != index) {
        continue;
      }
      if (code.op(index) == Op.BRANCH_EQUAL && code.fallsThrough(index)) {
        markTest(index);
      } else if (code.op(index) == Op.STORE_ELEMENT) {
        markCard(index);
      }
    }
  }

  private void markTest(int branch) {
    int test = sourceOf(branch, code.insn(branch).reads());
    int first = test;
    if (code.has(test) && !code.usesThread(test) && code.op(test) == Op.COMPARE) {
      first = sourceOf(test, code.insn(test).reads());
    }
    int crossing = code.is(first, Op.SHIFT_RIGHT) ? sourceOf(first, code.insn(first).reads()) : -1;
    boolean marking = code.usesThread(first) && code.insn(first).access().width() == 1;
    if (!marking && !code.is(crossing, Op.XOR)) {
      return;
    }
    // Either test skips the path on zero, and the JIT lays the likelier side out first.
    List<Integer> members =
        code.insn(branch).condition() == Condition.EQUAL
            ? path(branch + 1, code.target(branch))
            : path(code.target(branch), branch + 1);
    if (marking || members.stream().anyMatch(this::isOfBarrier)) {
      members.addAll(List.of(test, first, marking ? first : crossing));
      members.forEach(member -> code.follow(member, branch));
      code.define(branch, marking ? Op.PRE_BARRIER : Op.POST_BARRIER, 0);
    }
  }

  /** Makes the rare path that a branch opens part of a sequence, as far as where it comes back. */
  public void markSidePath(int branch, int back, int leader) {
    code.markRare(branch);
    for (int member : path(code.target(branch), back)) {
      code.follow(member, leader);
      code.markRare(member);
    }
  }

  private boolean isOfBarrier(int index) {
    return code.insn(index).callee().contains("barrier")
        || (code.is(index, Op.SHIFT_RIGHT) && code.insn(index).constant() == CARD_SHIFT);
  }

  private void markCard(int store) {
    MemoryAccess access = code.insn(store).access();
    if (access.width() != 1
        || access.offset() != 0
        || code.insn(store).constant() == Constants.NONE) {
      return;
    }
    int pointer = sourceOf(store, access.registers());
    boolean apart = code.is(pointer, Op.POINTER);
    long registers = apart ? code.insn(pointer).reads() : access.registers();
    for (long rest = registers; rest != 0; rest &= rest - 1) {
      int shift = sourceOf(apart ? pointer : store, Long.lowestOneBit(rest));
      if (code.is(shift, Op.SHIFT_RIGHT) && code.insn(shift).constant() == CARD_SHIFT) {
        code.follow(shift, store);
        code.define(store, Op.POST_BARRIER, 0);
      }
    }
  }

  /**
   * The instruction just before another that writes one of some registers, or a negative number.
   */
  private int sourceOf(int user, long registers) {
    for (int at = user - 1; at >= Math.max(0, user - MAX_APART); at--) {
      if ((code.insn(at).writes() & registers) != 0) {
        return at;
      }
    }
    return MachineCode.NONE;
  }

  /** The instructions from one to another, or none unless every way leads there or out soon. */
  private List<Integer> path(int start, int end) {
    List<Integer> found = new ArrayList<>();
    for (Deque<Integer> pending = new ArrayDeque<>(List.of(start)); !pending.isEmpty(); ) {
      int at = pending.remove();
      if (at == end || at == MachineCode.NONE || found.contains(at)) {
        continue;
      } else if (found.size() == MAX_PATH || code.op(at) == Op.RETURN) {
        return new ArrayList<>();
      }
      found.add(at);
      pending.add(code.fallsThrough(at) ? at + 1 : end);
      pending.add(code.target(at));
    }
    return found;
  }
}

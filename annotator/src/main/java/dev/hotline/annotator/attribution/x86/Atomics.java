package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Mnemonic;
import dev.hotline.annotator.attribution.op.Atomic;
import dev.hotline.annotator.attribution.op.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Recognizes the program's atomic updates, and tells them from those of a monitor or a barrier. */
public record Atomics(Machine code) {
  // A comparison's flag becomes a boolean by sete and movzx.
  private static final int RESULT_LENGTH = 2;

  /** The kind of update that an instruction makes, if it makes one. */
  public Optional<Atomic> kind(int index) {
    if (!code.isLocked(index) || index + RESULT_LENGTH >= code.size()) {
      return Optional.empty();
    }
    Insn insn = code.insn(index);
    Insn next = code.insn(index + 1);
    // The JVM's own go straight on to test what came of them.
    if (insn.isFence()) {
      boolean tested = next.op() == Op.COMPARE && next.loads();
      return tested ? Optional.empty() : Optional.of(Atomic.VOLATILE_STORE);
    }
    if (insn.is(Mnemonic.CMPXCHG)) {
      boolean tested = code.isConditional(index + (next.op() == Op.STORE ? 2 : 1));
      return tested ? Optional.empty() : Optional.of(Atomic.COMPARE_AND_SET);
    }
    return Optional.of(insn.is(Mnemonic.XCHG) ? Atomic.SWAP : Atomic.ADD);
  }

  /** The last instruction of an update. */
  public int end(int update) {
    return code.insn(update + 1).is(Mnemonic.SETE) ? update + RESULT_LENGTH : update;
  }

  /** The update that an instruction is part of, or {@link Machine#NONE}. */
  public int containing(int index) {
    for (int at = index; at >= Math.max(0, index - RESULT_LENGTH); at--) {
      if (kind(at).isPresent()) {
        return index <= end(at) ? at : Machine.NONE;
      }
    }
    return Machine.NONE;
  }

  /** The updates that can be the next to run after one, fences aside. */
  public List<Integer> after(int update) {
    List<Integer> found = new ArrayList<>();
    BitSet seen = new BitSet();
    for (Deque<Integer> pending = new ArrayDeque<>(List.of(update + 1)); !pending.isEmpty(); ) {
      int at = pending.remove();
      if (at == Machine.NONE || seen.get(at)) {
        continue;
      }
      seen.set(at);
      if (kind(at).isPresent() && !code.insn(at).isFence()) {
        found.add(at);
      } else {
        pending.add(code.target(at));
        pending.add(code.fallsThrough(at) ? at + 1 : Machine.NONE);
      }
    }
    return found;
  }

  /** Whether an update of a kind may follow in an instruction's block, or behind G1's barrier. */
  public boolean mayFollow(int index, Atomic kind) {
    for (int at = index + 1; code.fallsThrough(at - 1) && !code.isCall(at); at++) {
      if (kind(at).equals(Optional.of(kind))) {
        return true;
      }
      if (code.op(at) == Op.BRANCH) {
        return code.insn(at - 1).testsThreadFlag();
      }
    }
    return false;
  }
}

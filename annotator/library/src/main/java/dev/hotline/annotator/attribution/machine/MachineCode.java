package dev.hotline.annotator.attribution.machine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Predicate;

/**
 * The instructions of one piece of code, known by their indices. HotSpot emits fixed sequences for
 * some operations, and one instruction of such a sequence, its leader, stands for all of it.
 *
 * <p>An instruction that does the work of two bytecodes, such as a product and a sum, may be given
 * as two parts. Each then has an index, and both have one offset.
 */
public final class MachineCode {
  public static final int NONE = -1;

  private static final int ACTION_MASK = 7;
  private static final int REINTERPRET = 2;

  private final Insn[] insns;
  private final int[] offsets;
  private final int[] targets;
  private final int[] leaders;
  private final BitSet rareEdges = new BitSet();

  /** Takes an offset for each instruction and one for the end, and keeps both arrays. */
  public MachineCode(Insn[] insns, int[] offsets, long address) {
    this.insns = insns;
    this.offsets = offsets;
    this.targets = new int[insns.length];
    this.leaders = new int[insns.length];
    for (int index = 0; index < insns.length; index++) {
      Insn.Flow flow = insns[index].flow();
      boolean jumps = flow == Insn.Flow.BRANCH || flow == Insn.Flow.JUMP;
      int target = jumps ? indexAt(insns[index].target() - address) : NONE;
      targets[index] = target == insns.length ? NONE : target;
      leaders[index] = index;
    }
  }

  /** For the decoder: makes an instruction part of another's sequence. */
  public void follow(int index, int leader) {
    leaders[index] = leader;
  }

  /** For the decoder: says what an instruction does, once its neighbours have shown it. */
  public void define(int index, Op op, long reads) {
    insns[index] = insns[index].as(op, reads);
    leaders[index] = index;
  }

  /**
   * For the decoder: makes the instructions from one to another a sequence, as far as they exist.
   */
  public void join(int first, int last, int leader) {
    Arrays.fill(leaders, Math.max(0, first), Math.min(last + 1, size()), leader);
  }

  /** For the decoder: says where an instruction's address points, once its makers have shown it. */
  public void redirect(int index, Op op, MemoryAccess access) {
    Insn old = insns[index];
    insns[index] = Insn.of(op, old.reads(), old.writes(), access, old.constant());
  }

  /** For the decoder: notes that an instruction leads on only in its sequence's rare case. */
  public void markRare(int index) {
    rareEdges.set(index);
  }

  public int size() {
    return insns.length;
  }

  public Insn insn(int index) {
    return insns[index];
  }

  public boolean has(int index) {
    return index >= 0 && index < insns.length;
  }

  /** Whether there is such an instruction, and it does this. */
  public boolean is(int index, Op op) {
    return has(index) && op(index) == op;
  }

  public boolean usesThread(int index) {
    return has(index) && insns[index].access().area() == MemoryAccess.Area.THREAD;
  }

  public Op op(int index) {
    return insns[index].op();
  }

  /** The instruction that does the work of the sequence that this one is in, or else itself. */
  public int leader(int index) {
    return leaders[index];
  }

  /** Whether an instruction leads on only in the rare case of its sequence. */
  public boolean isRare(int index) {
    return rareEdges.get(index);
  }

  /** Where an instruction begins. The index after the last gives the end of the code. */
  public int offset(int index) {
    return offsets[index];
  }

  /**
   * The instruction that begins at an offset, {@link #size} at the code's end, or {@link #NONE}.
   */
  public int indexAt(long offset) {
    int found =
        offset != (int) offset
            ? NONE
            : Arrays.binarySearch(offsets, 0, insns.length + 1, (int) offset);
    return found < 0 ? NONE : firstPart(found);
  }

  public int firstPart(int index) {
    int first = index;
    while (first > 0 && offsets[first - 1] == offsets[index]) {
      first--;
    }
    return first;
  }

  /** The index after an instruction's last part. */
  public int after(int index) {
    int next = index + 1;
    while (offsets[next] == offsets[index]) {
      next++;
    }
    return next;
  }

  /** The part that has an instruction's time: the slow one, the first access, or else the last. */
  public int mainPart(int index) {
    int main = after(index) - 1;
    for (int part = main - 1; part >= firstPart(index); part--) {
      boolean waits = op(part).isSlow() || insns[part].access().isInHeap();
      main = waits && op(main) != Op.FENCE ? part : main;
    }
    return main;
  }

  /** The instruction of this code to which a jump leads, or {@link #NONE}. */
  public int target(int index) {
    return targets[index];
  }

  /** Whether the next instruction can run after this one. */
  public boolean fallsThrough(int index) {
    return index + 1 < insns.length && insns[index].fallsThrough();
  }

  public boolean isConditional(int index) {
    return has(index) && insns[index].flow() == Insn.Flow.BRANCH;
  }

  /**
   * Whether a trap stands for code that has never run, and not for a check that failed. Its request
   * then asks the JVM to interpret the method again, or for nothing.
   */
  public boolean prunes(int trap) {
    long action = ~insns[trap].constant() & ACTION_MASK;
    return action == REINTERPRET || action == 0;
  }

  /** Whether C1 made this code, which then calls one of C1's own stubs. */
  public boolean isOfC1() {
    return calls(name -> name.contains("Runtime1") || name.contains("C1 "));
  }

  /** Whether this is C1's code that gathers a profile for C2. */
  boolean counts() {
    return calls(name -> name.contains("counter_overflow"));
  }

  private boolean calls(Predicate<String> named) {
    for (int index = insns.length - 1; index >= 0; index--) {
      if (op(index) == Op.CALL_JVM && named.test(insns[index].callee())) {
        return true;
      }
    }
    return false;
  }
}

package dev.hotline.annotator.attribution.machine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which instructions may have made each operand of each instruction, seen through copies and
 * spills. A value is a sorted array of such instructions.
 */
public final class DataFlow {
  private static final int MAX_DEFINITIONS = 4;
  private static final int MAX_SLOTS = 256;
  private static final int SLOT_BYTES = 4;
  private static final int[] UNSET = {};
  private static final int[] TOO_MANY = {};
  private static final int[][] NO_INPUTS = {};

  private final MachineCode code;
  private final ControlFlow flow;

  // Only the registers and slots that are written get a place in a state.
  private final int[] places = new int[Long.SIZE + MAX_SLOTS];
  private final int[] @Nullable [][] atJoins;
  private final int[][][] operands;
  private final int[][][] addresses;
  private final int[] @Nullable [] own;
  private final BitSet pending = new BitSet();
  private final BitSet orphans = new BitSet();

  public DataFlow(MachineCode code, ControlFlow flow) {
    this.code = code;
    this.flow = flow;
    this.atJoins = new int[code.size()][][];
    this.operands = new int[code.size()][][];
    this.addresses = new int[code.size()][][];
    this.own = new int[code.size()][];
    Arrays.fill(operands, NO_INPUTS);
    Arrays.fill(addresses, NO_INPUTS);
    int[][] empty = new int[numberPlaces()][];
    Arrays.fill(empty, UNSET);
    for (int index = 0; index < code.size(); index = flow.runEnd(index) + 1) {
      if (index == 0 || flow.isOrphan(index)) {
        orphans.set(index, index > 0);
        merge(empty, index);
      }
    }
    // In sweeps, so that a run is seldom done before those that lead to it.
    for (int run = pending.nextSetBit(0); run >= 0; ) {
      pending.clear(run);
      int[][] state = atJoins[run];
      if (state != null) {
        interpret(run, state.clone());
      }
      int next = pending.nextSetBit(run + 1);
      run = next >= 0 ? next : pending.nextSetBit(0);
    }
  }

  /** Place 0 is for all that are never written. */
  private int numberPlaces() {
    int count = 1;
    long written = 0;
    for (int index = 0; index < code.size(); index++) {
      Insn insn = code.insn(index);
      if (!flow.isDoomed(index)) {
        written |= insn.writes();
        int slot = insn.access().stores() ? slotOf(insn.access()) : -1;
        if (slot >= 0 && places[slot] == 0) {
          places[slot] = count++;
        }
      }
    }
    for (; written != 0; written &= written - 1) {
      places[Long.numberOfTrailingZeros(written)] = count++;
    }
    return count;
  }

  private static int slotOf(MemoryAccess access) {
    int slot = access.offset() / SLOT_BYTES;
    return access.area() == MemoryAccess.Area.FRAME && slot >= 0 && slot < MAX_SLOTS
        ? Long.SIZE + slot
        : -1;
  }

  private void interpret(int run, int[][] state) {
    int end = flow.runEnd(run);
    for (int index = run; index <= end; index++) {
      if (flow.isDoomed(index)) {
        return;
      }
      if (code.leader(index) == index) {
        execute(index, state);
      }
      if (code.target(index) != MachineCode.NONE && !code.isRare(index)) {
        merge(state, code.target(index));
      } else if (code.op(index) == Op.SWITCH) {
        orphans.stream().forEach(orphan -> merge(state, orphan));
      }
    }
    if (code.fallsThrough(end)) {
      merge(state, end + 1);
    }
  }

  private void execute(int index, int[][] state) {
    Insn insn = code.insn(index);
    int slot = slotOf(insn.access());
    int[][] read = valuesOf(insn.reads(), insn.access().loads() ? slot : -1, state);
    operands[index] = read;
    addresses[index] = valuesOf(insn.access().registers(), -1, state);
    int[] result = insn.op() != Op.COPY ? valueOf(index) : read.length > 0 ? read[0] : UNSET;
    for (long rest = insn.writes(); rest != 0; rest &= rest - 1) {
      state[places[Long.numberOfTrailingZeros(rest)]] = result;
    }
    if (slot >= 0 && insn.access().stores()) {
      state[places[slot]] = result;
    }
  }

  private int[] valueOf(int index) {
    int[] value = own[index];
    if (value == null) {
      value = new int[] {index};
      own[index] = value;
    }
    return value;
  }

  private int[][] valuesOf(long registers, int slot, int[][] state) {
    int count = Long.bitCount(registers) + (slot >= 0 ? 1 : 0);
    int[][] values = count == 0 ? NO_INPUTS : new int[count][];
    long rest = registers;
    for (int i = 0; i < count; i++, rest &= rest - 1) {
      values[i] = state[places[rest == 0 ? slot : Long.numberOfTrailingZeros(rest)]];
    }
    return values;
  }

  private void merge(int[][] state, int join) {
    if (flow.isDoomed(join)) {
      return;
    }
    int[][] known = atJoins[join];
    if (known == null) {
      atJoins[join] = state.clone();
      pending.set(join);
      return;
    }
    for (int place = 1; place < known.length; place++) {
      if (known[place] != state[place]) {
        int[] both = union(known[place], state[place]);
        if (both != known[place]) {
          known[place] = both;
          pending.set(join);
        }
      }
    }
  }

  /** Returns {@code known} itself when nothing is new. */
  private static int[] union(int[] known, int[] more) {
    if (known == UNSET || more == TOO_MANY) {
      return more;
    }
    int[] all = known;
    for (int i = 0; i < more.length && all != TOO_MANY; i++) {
      if (Arrays.binarySearch(all, more[i]) < 0) {
        if (all.length == MAX_DEFINITIONS) {
          return TOO_MANY;
        }
        all = Arrays.copyOf(all, all.length + 1);
        all[all.length - 1] = more[i];
        Arrays.sort(all);
      }
    }
    return all;
  }

  /** The values that an instruction computes with. One that is not known is empty. */
  public int[][] operands(int index) {
    return operands[index];
  }

  /** The instructions that may have made one of its operands, or a part of its address. */
  public IntStream makers(int index) {
    return Stream.of(operands[index], addresses[index])
        .flatMap(Stream::of)
        .flatMapToInt(IntStream::of);
  }

  /** The values that make up its address. */
  public int[][] address(int index) {
    return addresses[index];
  }
}

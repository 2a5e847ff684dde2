package dev.hotline.annotator.attribution.x86;

import dev.hotline.annotator.attribution.op.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Follows values between instructions, through moves and spills. Each search is bounded. */
public final class DataFlow {
  private static final int BACKWARD_STEPS = 160;
  private static final int FORWARD_STEPS = 160;
  private static final int MAX_COPIES = 6;

  private final Machine code;
  private final ControlFlow flow;
  private final Idioms idioms;
  private final int[] seenIn;
  private final int[] pending = new int[BACKWARD_STEPS];
  private int searches;
  private final int[] consumers;
  private final List<@Nullable List<Input>> inputs;

  /** One value that an instruction reads: the instructions that may have computed it. */
  public record Input(List<Integer> definitions) {
    /** The one definition, or {@link Machine#NONE} where paths merge. */
    public int only() {
      return definitions.size() == 1 ? definitions.get(0) : Machine.NONE;
    }
  }

  public DataFlow(Machine code, ControlFlow flow, Idioms idioms) {
    this.code = code;
    this.flow = flow;
    this.idioms = idioms;
    this.seenIn = new int[code.size()];
    this.consumers = new int[code.size()];
    this.inputs = new ArrayList<>(Collections.nCopies(code.size(), null));
  }

  /** The distinct values that an instruction reads, less constants and those from afar. */
  public List<Input> inputsOf(int index) {
    List<Input> known = inputs.get(index);
    if (known == null) {
      known = new ArrayList<>();
      for (int location : code.insn(index).inputs()) {
        Set<Integer> found = new TreeSet<>();
        trace(index, location, 0, found);
        Input input = new Input(List.copyOf(found));
        if (!found.isEmpty() && !known.contains(input)) {
          known.add(input);
        }
      }
      inputs.set(index, known);
    }
    return known;
  }

  private void trace(int reader, int location, int copies, Set<Integer> found) {
    for (int writer : writersOf(reader, location)) {
      Insn insn = code.insn(writer);
      if (insn.op() == Op.COPY && copies < MAX_COPIES) {
        for (int source : insn.inputs()) {
          trace(writer, source, copies + 1, found);
        }
      } else if (insn.op() != Op.CONSTANT && idioms.leader(writer) == writer) {
        found.add(writer);
      }
    }
  }

  private List<Integer> writersOf(int reader, int location) {
    List<Integer> writers = new ArrayList<>();
    pending[0] = reader;
    searches++;
    // A call seems to read every argument register, and its real ones are set just before it.
    boolean local = code.isCall(reader);
    for (int done = 0, count = 1; done < count; done++) {
      int at = pending[done];
      boolean join = flow.isJoin(at);
      if (local && join) {
        break;
      }
      for (int before : flow.predecessors(at)) {
        if (seenIn[before] == searches || (join && idioms.isRareEdge(before, at))) {
          continue;
        }
        seenIn[before] = searches;
        if (code.insn(before).writes(location)) {
          writers.add(before);
        } else if (count < pending.length && !(local && code.isCall(before))) {
          pending[count++] = before;
        }
      }
    }
    return writers;
  }

  /**
   * The first later instruction that computes with this one's result, or failing that the first to
   * test it, or {@link Machine#NONE}. The search does not leave a loop that this one is in.
   */
  public int consumerOf(int index) {
    // No instruction is before the first, so 0 is never an answer.
    if (consumers[index] == 0) {
      consumers[index] = findConsumer(index);
    }
    return consumers[index];
  }

  /**
   * Goes through the code in its order, with the locations that hold the value on the way to each.
   */
  private int findConsumer(int index) {
    TreeMap<Integer, BitSet> ahead = new TreeMap<>();
    passOn(index, index, locations(code.insn(index).outputs()), ahead);
    int helper = Machine.NONE;
    for (int steps = 0; steps < FORWARD_STEPS && !ahead.isEmpty(); steps++) {
      int at = ahead.firstKey();
      BitSet holders = ahead.pollFirstEntry().getValue();
      Insn insn = code.insn(at);
      boolean reads = false;
      for (int location : insn.inputs()) {
        reads |= holders.get(location);
      }
      for (int location : insn.outputs()) {
        holders.clear(location);
      }
      if (reads && insn.op() == Op.COPY) {
        holders.or(locations(insn.outputs()));
      } else if (reads && idioms.leader(at) == at && !isRare(at) && takes(at, index)) {
        if (!insn.op().isHelper() && (!code.isCall(at) || helper == Machine.NONE)) {
          return at;
        }
        helper = helper == Machine.NONE ? at : helper;
      }
      passOn(at, index, holders, ahead);
    }
    return helper;
  }

  /** A value may only happen to lie in an argument's register, from long before a call. */
  private boolean takes(int reader, int origin) {
    return !code.isCall(reader)
        || inputsOf(reader).stream().anyMatch(input -> input.definitions().contains(origin));
  }

  /**
   * A trap takes every live value along, and the mending of an overflow takes the operand again.
   */
  private boolean isRare(int index) {
    return code.isTrap(index)
        || (code.isCall(index)
            && index + 2 < code.size()
            && idioms.isRareEdge(index + 1, index + 2));
  }

  private void passOn(int at, int origin, BitSet holders, Map<Integer, BitSet> ahead) {
    int target = code.target(at);
    if (holders.isEmpty() || (target != Machine.NONE && target <= origin)) {
      return;
    }
    if (code.fallsThrough(at)) {
      ahead.computeIfAbsent(at + 1, next -> new BitSet()).or(holders);
    }
    if (target > at) {
      ahead.computeIfAbsent(target, next -> new BitSet()).or(holders);
    }
  }

  private static BitSet locations(int[] all) {
    BitSet set = new BitSet();
    for (int location : all) {
      set.set(location);
    }
    return set;
  }
}

package dev.hotline.agent.hot;

import dev.hotline.agent.code.Jumps;
import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Tells whether one call of a method could go round for long. It knows the {@code for} loops of
 * javac that count from a constant up to a constant or an array's length, and takes any other
 * backward branch for an endless loop.
 */
final class LongLoops {
  // The interpreter needs around a second for this many rounds.
  private static final double MOST_ROUNDS = 1e7;
  private static final double TYPICAL_LONG_ARRAY = 1e6;
  private static final int MAX_BOUND_INSNS = 3;

  private final List<AbstractInsnNode> code = new ArrayList<>();
  private final Map<AbstractInsnNode, Integer> positions = new OwnMap<>();

  LongLoops(InsnList nodes) {
    for (AbstractInsnNode node : nodes) {
      if (node instanceof LabelNode) {
        positions.put(node, code.size());
      } else if (node.getOpcode() >= 0) {
        code.add(node);
      }
    }
  }

  boolean mayRunLong() {
    BitSet targets = new BitSet();
    code.forEach(insn -> Jumps.targetsOf(insn).forEach(label -> targets.set(positionOf(label))));
    double[] rounds = new double[code.size()];
    Arrays.fill(rounds, 1);
    for (int end = 0; end < code.size(); end++) {
      for (LabelNode target : Jumps.targetsOf(at(end))) {
        int head = positionOf(target);
        // A branch to the end would go round without counting.
        double trips = head > end ? 1 : targets.get(end) ? Double.MAX_VALUE : trips(head, end);
        for (int i = head; i <= end; i++) {
          rounds[i] *= Math.max(1, trips);
          if (rounds[i] > MOST_ROUNDS) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private double trips(int head, int end) {
    int counter = variable(end - 1, Opcodes.IINC);
    int step = counter < 0 ? 0 : ((IincInsnNode) at(end - 1)).incr;
    Integer start = constant(head - 2);
    int test = head + 1;
    while (test <= head + MAX_BOUND_INSNS && Jumps.targetsOf(at(test)).isEmpty()) {
      test++;
    }
    if (at(end).getOpcode() != Opcodes.GOTO
        || step <= 0
        || start == null
        || variable(head - 1, Opcodes.ISTORE) != counter
        || variable(head, Opcodes.ILOAD) != counter
        || (at(test).getOpcode() != Opcodes.IF_ICMPGE && at(test).getOpcode() != Opcodes.IF_ICMPGT)
        || positionOf(Jumps.targetsOf(at(test)).get(0)) <= end
        || changes(counter, head, end - 1)) {
      return Double.MAX_VALUE;
    }
    Integer bound = constant(test - 1);
    if (bound != null && bound < Integer.MAX_VALUE - step) {
      return ((double) bound - start) / step;
    }
    int length = variable(test - 1, Opcodes.ILOAD);
    boolean forEach =
        length >= 0
            && at(head - 4).getOpcode() == Opcodes.ARRAYLENGTH
            && variable(head - 3, Opcodes.ISTORE) == length
            && !changes(length, head, end);
    return forEach || at(test - 1).getOpcode() == Opcodes.ARRAYLENGTH
        ? TYPICAL_LONG_ARRAY - start
        : Double.MAX_VALUE;
  }

  private boolean changes(int local, int from, int to) {
    for (int at = from; at < to; at++) {
      if (variable(at, Opcodes.ISTORE) == local || variable(at, Opcodes.IINC) == local) {
        return true;
      }
    }
    return false;
  }

  /** The local that an instruction names if it has this opcode, or else -1. */
  private int variable(int position, int opcode) {
    AbstractInsnNode insn = at(position);
    if (insn.getOpcode() != opcode) {
      return -1;
    }
    return insn instanceof IincInsnNode ? ((IincInsnNode) insn).var : ((VarInsnNode) insn).var;
  }

  private @Nullable Integer constant(int position) {
    AbstractInsnNode insn = at(position);
    int opcode = insn.getOpcode();
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return opcode - Opcodes.ICONST_0;
    } else if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) {
      return ((IntInsnNode) insn).operand;
    }
    Object loaded = opcode == Opcodes.LDC ? ((LdcInsnNode) insn).cst : null;
    return loaded instanceof Integer ? (Integer) loaded : null;
  }

  private int positionOf(LabelNode label) {
    return positions.getOrDefault(label, 0);
  }

  private AbstractInsnNode at(int position) {
    return position >= 0 && position < code.size() ? code.get(position) : new InsnNode(Opcodes.NOP);
  }
}

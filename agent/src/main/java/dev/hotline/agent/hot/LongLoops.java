package dev.hotline.agent.hot;

import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Reads a method's code, and tells whether one call of it could go round for long. It knows the
 * {@code for} loops of javac that count from a constant up to a constant or an array's length, and
 * takes any other backward branch for an endless loop.
 */
class LongLoops extends MethodVisitor {
  // The interpreter needs around a second for this many rounds.
  private static final double MOST_ROUNDS = 1e7;
  private static final double TYPICAL_LONG_ARRAY = 1e6;

  private static final int CONSTANT = -1;
  private static final int OTHER = -2;
  private static final int MAX_BOUND_INSNS = 3;

  private final List<Insn> code = new ArrayList<>();
  private final Map<Label, Integer> positions = new OwnMap<>();

  LongLoops() {
    super(Opcodes.ASM9);
  }

  /** After the code has been visited. */
  final boolean mayRunLong() {
    Set<Integer> targets = OwnMap.set();
    code.forEach(insn -> insn.targets.forEach(label -> targets.add(positions.get(label))));
    double[] rounds = new double[code.size()];
    Arrays.fill(rounds, 1);
    for (int end = 0; end < code.size(); end++) {
      for (Label target : code.get(end).targets) {
        int head = positionOf(target);
        // A branch to the end would go round without counting.
        double trips = head > end ? 1 : targets.contains(end) ? Double.MAX_VALUE : trips(head, end);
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
    Insn step = at(end - 1);
    int test = head + 1;
    while (test <= head + MAX_BOUND_INSNS && at(test).targets.isEmpty()) {
      test++;
    }
    boolean counted =
        at(end).opcode == Opcodes.GOTO
            && step.opcode == Opcodes.IINC
            && step.value > 0
            && at(head - 2).opcode == CONSTANT
            && at(head - 1).is(Opcodes.ISTORE, step.variable)
            && at(head).is(Opcodes.ILOAD, step.variable)
            && (at(test).opcode == Opcodes.IF_ICMPGE || at(test).opcode == Opcodes.IF_ICMPGT)
            && positionOf(at(test).targets.get(0)) > end
            && !changes(step.variable, head, end - 1);
    if (!counted) {
      return Double.MAX_VALUE;
    }
    Insn bound = at(test - 1);
    if (bound.opcode == CONSTANT && bound.value < Integer.MAX_VALUE - step.value) {
      return ((double) bound.value - at(head - 2).value) / step.value;
    }
    boolean forEach =
        bound.opcode == Opcodes.ILOAD
            && at(head - 4).opcode == Opcodes.ARRAYLENGTH
            && at(head - 3).is(Opcodes.ISTORE, bound.variable)
            && !changes(bound.variable, head, end);
    return forEach || bound.opcode == Opcodes.ARRAYLENGTH
        ? TYPICAL_LONG_ARRAY - at(head - 2).value
        : Double.MAX_VALUE;
  }

  private boolean changes(int variable, int from, int to) {
    for (Insn insn : code.subList(from, to)) {
      if (insn.is(Opcodes.ISTORE, variable) || insn.is(Opcodes.IINC, variable)) {
        return true;
      }
    }
    return false;
  }

  private int positionOf(Label label) {
    return positions.getOrDefault(label, 0);
  }

  private Insn at(int position) {
    return position >= 0 && position < code.size() ? code.get(position) : new Insn(OTHER);
  }

  private Insn add(int opcode) {
    code.add(new Insn(opcode));
    return code.get(code.size() - 1);
  }

  @Override
  public void visitLabel(Label label) {
    positions.put(label, code.size());
  }

  @Override
  public void visitInsn(int opcode) {
    boolean constant = opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5;
    add(constant ? CONSTANT : opcode).value = opcode - Opcodes.ICONST_0;
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    add(opcode == Opcodes.NEWARRAY ? OTHER : CONSTANT).value = operand;
  }

  @Override
  public void visitLdcInsn(Object value) {
    add(value instanceof Integer ? CONSTANT : OTHER).value =
        value instanceof Integer ? (Integer) value : 0;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    add(opcode).variable = variable;
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    Insn insn = add(Opcodes.IINC);
    insn.variable = variable;
    insn.value = increment;
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    add(opcode).targets = List.of(target);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
    visitLookupSwitchInsn(otherwise, new int[0], targets);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
    List<Label> all = new ArrayList<>(List.of(targets));
    all.add(otherwise);
    add(OTHER).targets = all;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    add(OTHER);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String type) {
    add(OTHER);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String type, boolean onInterface) {
    add(OTHER);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String type, Handle bootstrap, Object... arguments) {
    add(OTHER);
  }

  @Override
  public void visitMultiANewArrayInsn(String type, int dimensions) {
    add(OTHER);
  }

  private static final class Insn {
    private final int opcode;
    private int variable;
    private int value;
    private List<Label> targets = List.of();

    Insn(int opcode) {
      this.opcode = opcode;
    }

    boolean is(int otherOpcode, int otherVariable) {
      return opcode == otherOpcode && variable == otherVariable;
    }
  }
}

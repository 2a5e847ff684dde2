package dev.hotline.annotator.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;
import org.objectweb.asm.tree.analysis.Value;

/**
 * Where each operand of each bytecode comes from, seen through locals and the operand stack. A
 * source is the position of a bytecode, or below zero a parameter, of which the last is -1.
 */
public final class Operands {
  private static final int MAX_SOURCES = 8;

  // The analysis keeps every local for every instruction.
  private static final long MAX_CELLS = 4_000_000;

  private final MethodCode code;
  private final List<List<Sources>> operands = new ArrayList<>();

  Operands(MethodCode code, String owner, MethodNode node) {
    this.code = code;
    for (int position = 0; position < code.size(); position++) {
      operands.add(List.of());
    }
    if ((long) node.instructions.size() * (node.maxLocals + node.maxStack) <= MAX_CELLS) {
      try {
        new Analysis(new Tracer(node)).analyze(owner, node);
      } catch (AnalyzerException | RuntimeException e) {
        // ASM wraps only what goes wrong at an instruction, and not in a descriptor or a handler.
        operands.replaceAll(partial -> List.of());
      }
    }
  }

  public int count(int position) {
    return operands.get(position).size();
  }

  public int[] sources(int position, int operand) {
    return operands.get(position).get(operand).positions;
  }

  private static final class Sources implements Value {
    private final int size;
    private final int[] positions;

    Sources(int size, int... positions) {
      this.size = size;
      this.positions = positions;
    }

    @Override
    public int getSize() {
      return size;
    }
  }

  /** Merges only the values that differ. In a long method nearly all locals are as they were. */
  private static final class Analysis extends Analyzer<Sources> {
    Analysis(Tracer tracer) {
      super(tracer);
    }

    @Override
    protected Frame<Sources> newFrame(Frame<? extends Sources> frame) {
      return new Frame<>(frame) {
        @Override
        public boolean merge(Frame<? extends Sources> other, Interpreter<Sources> tracer)
            throws AnalyzerException {
          if (getStackSize() != other.getStackSize()) {
            return super.merge(other, tracer);
          }
          boolean changed = false;
          for (int i = 0; i < getLocals(); i++) {
            Sources known = getLocal(i);
            if (known != other.getLocal(i)) {
              setLocal(i, tracer.merge(known, other.getLocal(i)));
              changed |= known != getLocal(i);
            }
          }
          for (int i = 0; i < getStackSize(); i++) {
            Sources known = getStack(i);
            setStack(i, tracer.merge(known, other.getStack(i)));
            changed |= known != getStack(i);
          }
          return changed;
        }
      };
    }
  }

  private final class Tracer extends Interpreter<Sources> {
    // It knows the size of each result.
    private final SourceInterpreter sizes = new SourceInterpreter();
    private final SourceValue any = new SourceValue(1);
    private int parametersLeft;

    Tracer(MethodNode node) {
      super(Opcodes.ASM9);
      int receivers = (node.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
      this.parametersLeft = Type.getArgumentCount(node.desc) + receivers;
    }

    private Sources result(AbstractInsnNode insn, SourceValue sized, List<? extends Sources> used) {
      int position = code.positionOf(insn);
      operands.set(position, List.copyOf(used));
      return new Sources(sized.size, position);
    }

    @Override
    public @Nullable Sources newValue(@Nullable Type type) {
      return Type.VOID_TYPE.equals(type) ? null : new Sources(type == null ? 1 : type.getSize());
    }

    @Override
    public Sources newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new Sources(type.getSize(), -parametersLeft--);
    }

    @Override
    public Sources newOperation(AbstractInsnNode insn) {
      return result(insn, sizes.newOperation(insn), List.of());
    }

    @Override
    public Sources copyOperation(AbstractInsnNode insn, Sources value) {
      return value;
    }

    @Override
    public Sources unaryOperation(AbstractInsnNode insn, Sources value) {
      return result(insn, sizes.unaryOperation(insn, any), List.of(value));
    }

    @Override
    public Sources binaryOperation(AbstractInsnNode insn, Sources first, Sources second) {
      return result(insn, sizes.binaryOperation(insn, any, any), List.of(first, second));
    }

    @Override
    public Sources ternaryOperation(
        AbstractInsnNode insn, Sources first, Sources second, Sources third) {
      return result(insn, any, List.of(first, second, third));
    }

    @Override
    public Sources naryOperation(AbstractInsnNode insn, List<? extends Sources> values) {
      return result(insn, sizes.naryOperation(insn, List.of()), values);
    }

    @Override
    public void returnOperation(AbstractInsnNode insn, Sources value, Sources expected) {}

    /** Returns {@code known} itself when nothing is new, which ends the analysis. */
    @Override
    public Sources merge(Sources known, Sources more) {
      if (known == more) {
        return known;
      }
      int size = Math.min(known.size, more.size);
      boolean covered = true;
      for (int position : more.positions) {
        covered &= Arrays.binarySearch(known.positions, position) >= 0;
      }
      if (covered || known.positions.length >= MAX_SOURCES) {
        return size == known.size ? known : new Sources(size, known.positions);
      }
      int[] both = Arrays.copyOf(known.positions, known.positions.length + more.positions.length);
      int count = known.positions.length;
      for (int position : more.positions) {
        if (Arrays.binarySearch(known.positions, position) < 0) {
          both[count++] = position;
        }
      }
      if (count == more.positions.length && size == more.size) {
        return more;
      }
      Arrays.sort(both, 0, count);
      return new Sources(size, Arrays.copyOf(both, count));
    }
  }
}

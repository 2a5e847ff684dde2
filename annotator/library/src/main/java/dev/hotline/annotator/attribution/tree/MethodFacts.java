package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What holds for a method's bytecodes wherever it is compiled or inlined, by their positions. */
final class MethodFacts {
  private final MethodCode code;
  private final ClassRepository classes;
  private final ObjectLayout layout;
  private final Action[] actions;
  private final @Nullable HeapSlot[] targets;
  private final @Nullable Method[] named;
  private @Nullable Map<Long, List<Integer>> afterConstants;
  private @Nullable BytecodeFlow graph;
  private @Nullable Liveness unrecorded;

  MethodFacts(MethodCode code, ClassRepository classes, ObjectLayout layout) {
    this.code = code;
    this.classes = classes;
    this.layout = layout;
    this.actions = new Action[code.size()];
    this.targets = new HeapSlot[code.size()];
    this.named = new Method[code.size()];
    for (int position = 0; position < code.size(); position++) {
      actions[position] = Actions.of(code.insn(position), position == 0 ? 0 : opcode(position - 1));
    }
  }

  MethodCode code() {
    return code;
  }

  int opcode(int position) {
    return code.insn(position).getOpcode();
  }

  /** As the bytecode alone says it. A static final field is a constant to the JIT. */
  Action action(int position) {
    return opcode(position) == Opcodes.GETSTATIC && target(position).isConstant()
        ? Action.CONSTANT
        : actions[position];
  }

  /** As {@link #action}, with no need for another class. */
  Action plainAction(int position) {
    return actions[position];
  }

  HeapSlot target(int position) {
    HeapSlot target = targets[position];
    if (target == null) {
      target =
          switch (actions[position]) {
            case GET_FIELD, PUT_FIELD, GET_ELEMENT, PUT_ELEMENT ->
                HeapSlot.of(code.insn(position), classes, layout);
            default -> HeapSlot.NONE;
          };
      targets[position] = target;
    }
    return target;
  }

  /** The method that a bytecode calls, as it names it. */
  Optional<Method> named(int position) {
    if (named[position] == null && code.insn(position) instanceof MethodInsnNode call) {
      named[position] = new Method(call.owner.replace('/', '.'), call.name, call.desc);
    }
    return Optional.ofNullable(named[position]);
  }

  /** The number that a bytecode pushes, or that it adds or compares with by itself. */
  long constant(int position) {
    AbstractInsnNode insn = code.insn(position);
    int opcode = insn.getOpcode();
    if (insn instanceof IincInsnNode increment) {
      return increment.incr;
    } else if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return (long) opcode - Opcodes.ICONST_0;
    } else if (opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1) {
      return (long) opcode - Opcodes.LCONST_0;
    } else if (insn instanceof IntInsnNode push && opcode != Opcodes.NEWARRAY) {
      return push.operand;
    } else if (insn instanceof LdcInsnNode ldc
        && (ldc.cst instanceof Integer || ldc.cst instanceof Long)) {
      return ((Number) ldc.cst).longValue();
    } else if (opcode == Opcodes.ACONST_NULL || comparesWithZero(position)) {
      return 0;
    }
    return action(position) == Action.CONSTANT ? Constants.UNKNOWN : Constants.NONE;
  }

  /** The bytecodes that come just after a rare constant, which they mostly use. */
  List<Integer> after(long constant) {
    if (afterConstants == null) {
      afterConstants = new HashMap<>();
      for (int position = 0; position + 1 < code.size(); position++) {
        if (actions[position] == Action.CONSTANT && Constants.isRare(constant(position))) {
          afterConstants
              .computeIfAbsent(constant(position), it -> new ArrayList<>())
              .add(position + 1);
        }
      }
    }
    return afterConstants.getOrDefault(constant, List.of());
  }

  private boolean comparesWithZero(int position) {
    int opcode = opcode(position);
    return opcode == Opcodes.IFNULL
        || opcode == Opcodes.IFNONNULL
        || (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE && !followsComparison(position));
  }

  /** Whether a test is of the sign that a comparison of longs, floats or doubles gave. */
  boolean followsComparison(int position) {
    return position > 0
        && opcode(position - 1) >= Opcodes.LCMP
        && opcode(position - 1) <= Opcodes.DCMPG;
  }

  boolean isSynchronized() {
    return (code.access() & Opcodes.ACC_SYNCHRONIZED) != 0;
  }

  BytecodeFlow graph() {
    if (graph == null) {
      graph = new BytecodeFlow(code);
    }
    return graph;
  }

  /** What may have run in a copy that left no record, which is the same for all such copies. */
  Liveness unrecorded(Scope copy) {
    if (unrecorded == null) {
      unrecorded = new Liveness(this, copy);
    }
    return unrecorded;
  }
}

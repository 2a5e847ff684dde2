package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.bytecode.MethodCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the store whose value a load of a field may get. The JIT hands such a value on in a
 * register, and where the object does not escape, as a box seldom does, it drops the store too.
 */
final class FieldStores {
  private static final int MAX_BYTECODES = 300;
  private static final int MAX_CALLS = 16;

  private final FieldInsnNode field;
  private final List<Bytecode> values = new ArrayList<>();
  private int bytecodesLeft = MAX_BYTECODES;
  private int callsLeft = MAX_CALLS;

  private FieldStores(FieldInsnNode field) {
    this.field = field;
  }

  /** The producers of the number that was last stored before a load, in the bytecode's order. */
  static List<Bytecode> valuesFor(Bytecode load) {
    if (!(load.insn().orElse(null) instanceof FieldInsnNode field)
        || field.desc.length() > 1
        || isStore(field)) {
      return List.of();
    }
    FieldStores search = new FieldStores(field);
    for (Bytecode at = load; at != null && !search.searchBefore(at); ) {
      at = at.scope().caller();
    }
    return search.values;
  }

  private static boolean isStore(FieldInsnNode access) {
    return access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC;
  }

  /**
   * Goes back to the head of the loop, round to its end, and then on to the start of the method.
   */
  private boolean searchBefore(Bytecode from) {
    Scope scope = from.scope();
    MethodCode code = from.bci() < 0 ? null : scope.code().orElse(null);
    if (code == null) {
      return false;
    }
    int position = code.positionAt(from.bci());
    int head = code.loop(position);
    if (head < 0) {
      return search(scope, code, position - 1, 0);
    }
    int end = position;
    while (end + 1 < code.size() && code.loop(end + 1) >= head) {
      end++;
    }
    return search(scope, code, position - 1, head)
        || search(scope, code, end, position)
        || search(scope, code, head - 1, 0);
  }

  private boolean search(Scope scope, MethodCode code, int last, int first) {
    for (int position = last; position >= first && bytecodesLeft-- > 0; position--) {
      AbstractInsnNode insn = code.insn(position);
      if (insn instanceof FieldInsnNode store
          && isStore(store)
          && store.name.equals(field.name)
          && store.desc.equals(field.desc)) {
        List<List<Bytecode>> operands = scope.atPosition(code, position).operands();
        values.addAll(operands.isEmpty() ? List.of() : operands.get(operands.size() - 1));
        return true;
      }
      if (insn instanceof MethodInsnNode && searchCallees(scope.atPosition(code, position))) {
        return true;
      }
    }
    return false;
  }

  private boolean searchCallees(Bytecode call) {
    if (callsLeft-- <= 0) {
      return false;
    }
    boolean found = false;
    for (Scope callee : call.callees()) {
      found |= searchAll(callee, callee.code().orElse(null));
    }
    return found;
  }

  private boolean searchAll(Scope scope, @Nullable MethodCode code) {
    return code == null
        ? scope.exits().stream().anyMatch(this::searchCallees)
        : search(scope, code, code.size() - 1, 0);
  }
}

package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.attribution.op.Atomic;
import dev.hotline.annotator.attribution.op.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Recognizes stores to volatile fields, and the JDK's atomic updates by their names. */
public final class AtomicUpdates {
  private static final String INTRINSICS = "jdk/internal/misc/Unsafe";
  private static final Pattern OWNERS =
      Pattern.compile(
          "java/util/concurrent/atomic/Atomic(?!Markable|Stamped).*"
              + "|java/lang/invoke/VarHandle|sun/misc/Unsafe|"
              + INTRINSICS);
  // Matched against the owner and the name, with a dot between them.
  private static final Map<Atomic, Pattern> NAMES =
      Map.of(
          Atomic.ADD,
          Pattern.compile(".*\\.(getAnd(Add|(In|De)crement).*|(add|(in|de)crement)AndGet)"),
          Atomic.SWAP,
          Pattern.compile(".*\\.getAndSet.*"),
          Atomic.COMPARE_AND_SET,
          Pattern.compile(".*\\.(c|weakC)ompareAnd.*"),
          Atomic.VOLATILE_STORE,
          Pattern.compile(".*/Atomic.*\\.set|.*\\.((set|put.*)Volatile|fullFence)"));
  private static final int MAX_WRAPPER_LENGTH = 80;

  private AtomicUpdates() {}

  /** The kind of update that a bytecode becomes. A call that an instruction makes becomes none. */
  public static Optional<Atomic> kind(Bytecode bytecode) {
    AbstractInsnNode insn = bytecode.insn().orElse(null);
    if (insn instanceof FieldInsnNode field) {
      boolean fenced =
          (field.getOpcode() == Opcodes.PUTFIELD || field.getOpcode() == Opcodes.PUTSTATIC)
              && bytecode.scope().compilation().classes().mayBeVolatile(field);
      return fenced ? Optional.of(Atomic.VOLATILE_STORE) : Optional.empty();
    }
    return insn instanceof MethodInsnNode call
            && !bytecode.isCalled()
            && OWNERS.matcher(call.owner).matches()
        ? NAMES.entrySet().stream()
            .filter(kind -> kind.getValue().matcher(call.owner + "." + call.name).matches())
            .map(Map.Entry::getKey)
            .findFirst()
        : Optional.empty();
  }

  /** Whether this updates a reference, so that the collector's barriers come with it. */
  public static boolean isOnReference(Bytecode update) {
    return update
        .namedMethod()
        .filter(it -> it.name().matches(".*(Reference|Object).*"))
        .isPresent();
  }

  /** The outermost update that a bytecode lies within, or else itself. */
  public static Bytecode outermost(Bytecode bytecode) {
    Bytecode found = bytecode;
    for (Bytecode at = bytecode; at != null; at = at.scope().caller()) {
      found = kind(at).isPresent() ? at : found;
    }
    return found;
  }

  /** The bytecode that an update's wrappers pass it on to, as far as their code shows. */
  public static Bytecode innermost(Bytecode update) {
    if (!(update.insn().orElse(null) instanceof MethodInsnNode call)
        || call.owner.equals(INTRINSICS)) {
      return update;
    }
    List<Bytecode> inner = new ArrayList<>();
    for (Scope callee : update.callees()) {
      callee.addAround(null, MAX_WRAPPER_LENGTH, Op.CALL, inner);
      callee.addAround(null, MAX_WRAPPER_LENGTH, Op.STORE, inner);
    }
    inner.removeIf(each -> !kind(each).equals(kind(update)));
    return inner.size() == 1 ? innermost(inner.get(0)) : update;
  }
}

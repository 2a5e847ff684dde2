package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Works out where a call leads when the JIT has dissolved the callee and left no record of it. */
final class Callees {
  // HotSpot's MaxInlineLevel and MaxRecursiveInlineLevel.
  private static final int MAX_DEPTH = 15;
  private static final int MAX_RECURSION = 1;
  private static final int MAX_RECEIVERS = 2;

  // The JIT calls a stub for these, whatever their bytecode does.
  private static final Set<String> STUBS =
      Set.of("log", "log10", "exp", "pow", "sin", "cos", "tan", "tanh", "cbrt");

  private Callees() {}

  /** With {@code recorded}, one receiver is known, and only a second that was seen is added. */
  static Set<Method> of(Bytecode call, boolean recorded) {
    Set<Method> found = new LinkedHashSet<>();
    Optional<Method> named = call.namedMethod();
    if (call.scope().depth() >= MAX_DEPTH) {
      return found;
    }
    if (call.scope().isGenerated()) {
      addObserved(call, found);
    } else if (named.isPresent() && !isStub(named.get())) {
      addTargets(call, named.get(), recorded, found);
    }
    found.removeIf(
        callee -> activations(call, callee) > MAX_RECURSION || isIntrinsic(call, callee));
    return found;
  }

  private static void addObserved(Bytecode call, Set<Method> found) {
    for (ObservedCalls.Call seen : call.scope().observedCalls()) {
      if (seen.bci() == call.bci()) {
        found.add(seen.callee());
      }
    }
  }

  private static void addTargets(Bytecode call, Method named, boolean recorded, Set<Method> found) {
    Compilation compilation = call.scope().compilation();
    int opcode = call.insn().orElseThrow().getOpcode();
    if (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE) {
      addObserved(call, found);
      found.removeIf(callee -> !callee.name().equals(named.name()));
      if (found.isEmpty() && !recorded) {
        addLambdas(call, found);
      }
      if (found.isEmpty() && !recorded && compilation.classes().resolve(named).isEmpty()) {
        List<Method> nested =
            compilation.classes().implementations(named, call.scope().method().className());
        found.addAll(nested.size() <= MAX_RECEIVERS ? nested : List.of());
      }
    }
    if (found.isEmpty() && !recorded) {
      compilation.classes().resolve(named).ifPresent(found::add);
    }
  }

  private static int activations(Bytecode call, Method method) {
    int count = 0;
    for (Bytecode at = call; at != null; at = at.scope().caller()) {
      count += at.scope().method().equals(method) ? 1 : 0;
    }
    return count;
  }

  /**
   * Of the marked methods, those on arrays and raw memory get code that is not their bytecode's.
   */
  private static boolean isIntrinsic(Bytecode call, Method callee) {
    return (callee.descriptor().contains("[")
            || callee.descriptor().startsWith("(Ljava/lang/Object;"))
        && call.scope().compilation().codeOf(callee).filter(MethodCode::mayBeIntrinsic).isPresent();
  }

  private static boolean isStub(Method method) {
    return method.className().equals("java.lang.Math") && STUBS.contains(method.name());
  }

  /**
   * A receiver that is made in this compilation, or by a static initializer, names a lambda's body.
   */
  private static void addLambdas(Bytecode call, Set<Method> found) {
    for (Bytecode maker :
        call.operands().isEmpty() ? List.<Bytecode>of() : call.operands().get(0)) {
      AbstractInsnNode insn = maker.insn().orElse(null);
      if (insn instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETSTATIC) {
        insn = initializerOf(field, call.scope().compilation().classes());
      }
      if (insn instanceof InvokeDynamicInsnNode dynamic
          && dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
          && dynamic.bsmArgs.length > 1
          && dynamic.bsmArgs[1] instanceof Handle body) {
        found.add(new Method(body.getOwner().replace('/', '.'), body.getName(), body.getDesc()));
      }
    }
  }

  private static @Nullable AbstractInsnNode initializerOf(
      FieldInsnNode field, ClassRepository classes) {
    for (MethodCode code :
        classes.versionsOf(new Method(field.owner.replace('/', '.'), "<clinit>", "()V"))) {
      for (int position = 1; position < code.size(); position++) {
        if (code.insn(position) instanceof FieldInsnNode store
            && store.getOpcode() == Opcodes.PUTSTATIC
            && store.name.equals(field.name)) {
          return code.insn(position - 1);
        }
      }
    }
    return null;
  }
}

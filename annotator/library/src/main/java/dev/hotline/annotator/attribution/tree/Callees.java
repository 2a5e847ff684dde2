package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.stack.Method;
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
import org.objectweb.asm.tree.MethodInsnNode;

/** Works out where a call leads when the JIT has dissolved the callee and left no record of it. */
final class Callees {
  // HotSpot's MaxInlineLevel, MaxRecursiveInlineLevel and FreqInlineSize.
  private static final int MAX_DEPTH = 15;
  private static final int MAX_RECURSION = 1;
  private static final int MAX_BYTES = 325;

  private Callees() {}

  /** With {@code recorded}, one receiver is known, and only a second that was seen is added. */
  static Set<Method> of(BytecodeSite call, boolean recorded) {
    Set<Method> found = new LinkedHashSet<>();
    MethodFacts code = call.facts();
    Optional<Method> named = call.named();
    if (call.scope().depth() >= MAX_DEPTH) {
      return found;
    } else if (call.scope().isGenerated()) {
      addObserved(call, found);
      BytecodeSite outer = call.scope().caller();
      if (found.isEmpty() && !call.isRecorded() && outer != null) {
        addLambdas(outer, 0, found);
      }
    } else if (code != null && named.isPresent() && !call.scope().isPlumbing()) {
      ClassRepository classes = call.scope().tree().methodIndex().classes();
      if (isVirtual(code.opcode(call.position()))) {
        addObserved(call, found);
        found.removeIf(callee -> !callee.name().equals(named.get().name()));
        if (found.size() > ObservedCalls.PER_SITE) {
          return Set.of(); // Nothing tells which of so many was inlined.
        }
        if (found.isEmpty() && !recorded) {
          addReceivers(call, named.get(), found);
        }
      }
      if (found.isEmpty() && !recorded) {
        classes.resolve(named.get()).ifPresent(found::add);
      }
    }
    found.removeIf(callee -> activations(call, callee) > MAX_RECURSION || !dissolves(call, callee));
    return found;
  }

  private static boolean isVirtual(int opcode) {
    return opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
  }

  /** Whether a call can lead to one method only, and that is too long to inline. */
  static boolean isNeverInlined(MethodFacts code, int position, MethodIndex methodIndex) {
    if (isVirtual(code.opcode(position))) {
      return false;
    }
    Optional<Method> callee = code.named(position).flatMap(methodIndex.classes()::resolve);
    List<MethodFacts> versions = callee.map(methodIndex::of).orElse(List.of());
    return !versions.isEmpty() && versions.stream().allMatch(it -> isTooLong(it.code()));
  }

  private static boolean isTooLong(MethodCode code) {
    return code.length() > MAX_BYTES && code.annotations().isEmpty();
  }

  /**
   * Whether a call names one of the JDK's intrinsics, or may do so: a native method is no callee.
   */
  static boolean isIntrinsic(BytecodeSite call) {
    MethodIndex methodIndex = call.scope().tree().methodIndex();
    Method named = call.named().orElse(null);
    if (named == null || call.scope().facts() == null) {
      return false;
    }
    List<MethodFacts> versions =
        methodIndex.classes().resolve(named).map(methodIndex::of).orElse(List.of());
    return versions.isEmpty()
        ? named.className().matches("(java\\.lang|jdk\\.internal\\.\\w+|java\\.util)\\.\\w+")
            && mayBeNative(call, named)
        : versions.get(0).code().mayBeIntrinsic();
  }

  private static boolean mayBeNative(BytecodeSite call, Method named) {
    MethodFacts code = call.facts();
    return code != null
        && code.opcode(call.position()) != Opcodes.INVOKEINTERFACE
        && !named.name().equals("<init>");
  }

  static boolean isInlinedLate(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call
        ? call.name.equals("valueOf") && call.desc.matches("\\(.\\)Ljava/lang/(?!String)\\w+;")
        : insn instanceof InvokeDynamicInsnNode;
  }

  private static void addObserved(BytecodeSite call, Set<Method> found) {
    Scope scope = call.scope();
    for (ObservedCalls.Call seen : scope.tree().methodIndex().observed().from(scope.method())) {
      if (seen.bci() == call.bci()) {
        found.add(seen.callee());
      }
    }
  }

  private static void addReceivers(BytecodeSite call, Method named, Set<Method> found) {
    ClassRepository classes = call.scope().tree().methodIndex().classes();
    addLambdas(call, 0, found);
    if (found.isEmpty()) {
      List<Method> met = classes.implementations(named, call.scope().tree().recordedClasses());
      found.addAll(met.size() <= ObservedCalls.PER_SITE ? met : List.of());
      classes.resolve(named).ifPresent(found::add);
    }
    if (found.isEmpty()) {
      List<Method> nested =
          classes.implementations(named, classes.nestOf(call.scope().method().className()));
      found.addAll(nested.size() <= ObservedCalls.PER_SITE ? nested : List.of());
    }
  }

  private static int activations(BytecodeSite call, Method method) {
    int count = 0;
    for (BytecodeSite at = call; at != null; at = at.scope().caller()) {
      count += at.scope().method().equals(method) ? 1 : 0;
    }
    return count;
  }

  /**
   * Of the JDK's intrinsics, those on arrays and raw memory get code that is not their bytecode's.
   */
  private static boolean dissolves(BytecodeSite call, Method callee) {
    InlineTree tree = call.scope().tree();
    Optional<MethodCode> code = tree.factsOf(callee).map(MethodFacts::code);
    boolean raw =
        callee.descriptor().contains("[") || callee.descriptor().startsWith("(Ljava/lang/Object;");
    return code.map(it -> !isTooLong(it) && !(raw && it.mayBeIntrinsic()))
        .orElseGet(
            () ->
                tree.isGenerated(callee) && !tree.methodIndex().observed().from(callee).isEmpty());
  }

  /**
   * A receiver that is made in this compilation, or by a static initializer, names a lambda's body.
   */
  private static void addLambdas(BytecodeSite call, int operand, Set<Method> found) {
    MethodFacts code = call.facts();
    if (code == null || operand < 0 || operand >= code.code().operands().count(call.position())) {
      return;
    }
    for (int source : code.code().operands().sources(call.position(), operand)) {
      BytecodeSite outer = call.scope().caller();
      MethodFacts outerCode = outer == null ? null : outer.facts();
      AbstractInsnNode insn = source < 0 ? null : code.code().insn(source);
      if (insn == null && outer != null && outerCode != null) {
        int count = outerCode.code().operands().count(outer.position());
        addLambdas(outer, count + source, found);
      } else if (insn instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETSTATIC) {
        insn = initializerOf(field, call.scope().tree().methodIndex().classes());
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

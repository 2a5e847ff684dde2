package dev.hotline.build;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes each lambda's class ahead of time. The JVM would generate it in the target, at a few
 * milliseconds apiece, and then compile its generator. Android's and Java 8's tools for this do not
 * take Java 11's nestmates.
 */
final class Lambdas {
  private static final String FACTORY = "capture";
  private static final Type OBJECT = Type.getType(Object.class);

  private final InvokeDynamicInsnNode site;
  private final Type self;
  private final Type[] captured;
  private final ClassNode made = new ClassNode();

  private Lambdas(InvokeDynamicInsnNode site, String name) {
    this.site = site;
    this.self = Type.getObjectType(name);
    this.captured = Type.getArgumentTypes(site.desc);
  }

  /** Takes the class files of whole nests, and returns them and the new ones by internal name. */
  static Map<String, byte[]> desugar(List<byte[]> classFiles) {
    Map<String, ClassNode> classes = new LinkedHashMap<>();
    for (byte[] file : classFiles) {
      ClassNode type = new ClassNode();
      new ClassReader(file).accept(type, 0);
      classes.put(type.name, type);
    }
    for (ClassNode host : new ArrayList<>(classes.values())) {
      for (MethodNode method : host.methods) {
        for (AbstractInsnNode insn : method.instructions.toArray()) {
          if (insn instanceof InvokeDynamicInsnNode
              && ((InvokeDynamicInsnNode) insn).bsm.getName().equals("metafactory")) {
            method.instructions.set(insn, replace((InvokeDynamicInsnNode) insn, host, classes));
          }
        }
      }
    }
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (ClassNode type : classes.values()) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      files.put(type.name, writer.toByteArray());
    }
    return files;
  }

  /** The new class joins its host's nest, since a lambda's body is private. */
  private static MethodInsnNode replace(
      InvokeDynamicInsnNode site, ClassNode host, Map<String, ClassNode> classes) {
    ClassNode nest =
        host.nestHostClass == null ? host : Objects.requireNonNull(classes.get(host.nestHostClass));
    String name = host.name + "$Lambda" + (nest.nestMembers == null ? 0 : nest.nestMembers.size());
    nest.visitNestMember(name);
    classes.put(name, new Lambdas(site, name).generate(nest));
    return new MethodInsnNode(Opcodes.INVOKESTATIC, name, FACTORY, site.desc);
  }

  private ClassNode generate(ClassNode nest) {
    String[] implemented = {Type.getReturnType(site.desc).getInternalName()};
    made.visit(
        nest.version,
        ACC_FINAL | ACC_SYNTHETIC | Opcodes.ACC_SUPER,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        implemented);
    made.visitNestHost(nest.name);
    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    addConstructor(constructor);
    GeneratorAdapter factory = method(ACC_STATIC, new Method(FACTORY, site.desc));
    factory.newInstance(self);
    factory.dup();
    factory.loadArgs();
    factory.invokeConstructor(self, constructor);
    factory.returnValue();
    addCall();
    return made;
  }

  private void addConstructor(Method constructor) {
    GeneratorAdapter code = method(ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int i = 0; i < captured.length; i++) {
      made.visitField(ACC_PRIVATE | ACC_FINAL, "value" + i, captured[i].toString(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, "value" + i, captured[i]);
    }
    code.returnValue();
  }

  /** The three arguments of {@code metafactory} are the erased type, the body and the real type. */
  private void addCall() {
    Type erased = (Type) site.bsmArgs[0];
    Handle body = (Handle) site.bsmArgs[1];
    Type real = (Type) site.bsmArgs[2];
    Type owner = Type.getObjectType(body.getOwner());
    boolean constructs = body.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
    GeneratorAdapter code = method(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    } else if (body.getTag() != Opcodes.H_INVOKESTATIC) {
      parameters.add(0, owner);
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, "value" + i, captured[i]);
    }
    for (int i = 0; i < erased.getArgumentCount(); i++) {
      code.loadArg(i);
      convert(code, erased.getArgumentTypes()[i], real.getArgumentTypes()[i]);
      convert(code, real.getArgumentTypes()[i], parameters.get(captured.length + i));
    }
    code.visitMethodInsn(
        opcodeOf(body), body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
    if (real.getReturnType().getSort() != Type.VOID) {
      convert(code, constructs ? owner : Type.getReturnType(body.getDesc()), real.getReturnType());
    }
    code.returnValue();
  }

  private static int opcodeOf(Handle body) {
    switch (body.getTag()) {
      case Opcodes.H_INVOKESTATIC:
        return Opcodes.INVOKESTATIC;
      case Opcodes.H_NEWINVOKESPECIAL:
        return Opcodes.INVOKESPECIAL;
      default:
        return body.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
    }
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to)) {
      code.unbox(to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private GeneratorAdapter method(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, made);
  }
}

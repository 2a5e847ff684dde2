package dev.hotline.agent.hot;

import dev.hotline.stack.Method;
import dev.hotline.util.OwnMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What a class file says about the risks of retransforming it, and about whom its methods call. */
final class ClassSummary extends ClassVisitor {
  // Before this release a retransformation drops the names of parameters (JDK-8240908).
  private static final int KEEPS_PARAMETERS = 19;

  private final Set<String> looping = OwnMap.set();
  private final Map<Method, Set<Method>> calls = new OwnMap<>();
  private final String className;
  private boolean read;
  private boolean namesParameters;
  private boolean annotatesComponents;

  private ClassSummary(String className) {
    super(Opcodes.ASM9);
    this.className = className;
  }

  /** Takes no bytes, or bytes that do not parse, for a class about which nothing is known. */
  static ClassSummary of(String className, byte[] classFile) {
    ClassSummary summary = new ClassSummary(className);
    try {
      new ClassReader(classFile).accept(summary, ClassReader.SKIP_FRAMES);
      summary.read = true;
      return summary;
    } catch (RuntimeException e) {
      return new ClassSummary(className);
    }
  }

  /** Whether any method of this name may go round for long. */
  boolean mayLoop(String method) {
    return !read || looping.contains(method);
  }

  boolean mayLoop() {
    return !read || !looping.isEmpty();
  }

  /** Whether a JVM of this release is known to damage the class when it retransforms it. */
  boolean isFragileOn(int feature) {
    // For records see JDK-8315575 and JDK-8376185.
    return annotatesComponents || (feature < KEEPS_PARAMETERS && (namesParameters || !read));
  }

  /** The same for one who puts the names of parameters back, which takes the class file. */
  boolean isBeyondMendingOn(int feature) {
    return annotatesComponents || (feature < KEEPS_PARAMETERS && !read);
  }

  Set<Method> calleesOf(Method method) {
    return calls.getOrDefault(method, Set.of());
  }

  /** False for a method that is native, abstract or inherited. */
  boolean hasCodeFor(Method method) {
    return calls.containsKey(method);
  }

  @Override
  public RecordComponentVisitor visitRecordComponent(String name, String type, String signature) {
    return new RecordComponentVisitor(Opcodes.ASM9) {
      @Override
      public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        annotatesComponents = true;
        return null;
      }

      @Override
      public @Nullable AnnotationVisitor visitTypeAnnotation(
          int reference, TypePath path, String annotation, boolean visible) {
        return visitAnnotation(annotation, visible);
      }
    };
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String type, String signature, String[] thrown) {
    return new MethodNode(Opcodes.ASM9, access, name, type, signature, thrown) {
      /** ASM would load a subclass of ArrayList, and the JVM discard code that counts on none. */
      @Override
      public @Nullable AnnotationVisitor visitAnnotationDefault() {
        return null;
      }

      @Override
      public void visitEnd() {
        add(this);
      }
    };
  }

  private void add(MethodNode method) {
    namesParameters |= method.parameters != null;
    Set<Method> callees = OwnMap.set();
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof MethodInsnNode) {
        MethodInsnNode call = (MethodInsnNode) insn;
        callees.add(new Method(call.owner.replace('/', '.'), call.name, call.desc));
      }
    }
    if (method.instructions.size() > 0) {
      calls.put(new Method(className, method.name, method.desc), callees);
    }
    if (new LongLoops(method.instructions).mayRunLong()) {
      looping.add(method.name);
    }
  }
}

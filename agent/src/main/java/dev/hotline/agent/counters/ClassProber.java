package dev.hotline.agent.counters;

import dev.hotline.stack.Method;
import java.util.List;
import java.util.function.Predicate;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.field.FieldDescription;
import net.bytebuddy.description.field.FieldList;
import net.bytebuddy.description.method.MethodList;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.matcher.ElementMatchers;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.AsmClassReader;
import net.bytebuddy.utility.AsmClassWriter;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites one class file with probes in the methods that are wanted. It adds no member. */
final class ClassProber extends AsmVisitorWrapper.AbstractBase {
  // HotSpot compiles no method of more than the first, and loads none of more than the second.
  private static final int MAX_COMPILED_BYTES = 8000;
  private static final int MAX_BYTES = 65_535;

  private static final ByteBuddy BYTE_BUDDY =
      new ByteBuddy()
          .with(TypeValidation.DISABLED)
          .with(MethodGraph.Empty.INSTANCE)
          .ignore(ElementMatchers.none())
          .with(Implementation.Context.Disabled.Factory.INSTANCE)
          .with(AsmClassReader.Factory.Default.ASM_ONLY)
          .with(AsmClassWriter.Factory.Default.ASM_ONLY);

  private final String className;
  private final Predicate<Method> wanted;
  private final CountedMethods.Entry counted;

  ClassProber(String className, Predicate<Method> wanted, CountedMethods.Entry counted) {
    this.className = className;
    this.wanted = wanted;
    this.counted = counted;
  }

  /** Nothing but these bytes is read, so no class is loaded or even looked for. */
  byte[] rewrite(byte[] classFile) {
    ClassFileLocator locator = ClassFileLocator.Simple.of(className, classFile);
    TypePool pool = TypePool.Default.WithLazyResolution.of(locator);
    return BYTE_BUDDY
        .decorate(pool.describe(className).resolve(), locator)
        .visit(this)
        .make(pool)
        .getBytes();
  }

  @Override
  public int mergeReader(int flags) {
    return flags | ClassReader.EXPAND_FRAMES;
  }

  @Override
  public ClassVisitor wrap(
      TypeDescription type,
      ClassVisitor next,
      Implementation.Context context,
      TypePool pool,
      FieldList<FieldDescription.InDefinedShape> fields,
      MethodList<?> methods,
      int writerFlags,
      int readerFlags) {
    return new ClassVisitor(Opcodes.ASM9, next) {
      private boolean framed;
      private boolean synthetic;
      private boolean anonymous;

      @Override
      public void visit(
          int version,
          int access,
          String name,
          String signature,
          String parent,
          String[] interfaces) {
        framed = (version & 0xFFFF) >= Opcodes.V1_6;
        synthetic = (access & Opcodes.ACC_SYNTHETIC) != 0;
        super.visit(version, access, name, signature, parent, interfaces);
      }

      @Override
      public void visitInnerClass(
          String name, @Nullable String outer, @Nullable String simpleName, int access) {
        anonymous |= simpleName == null && name.replace('/', '.').equals(className);
        super.visitInnerClass(name, outer, simpleName, access);
      }

      @Override
      public MethodVisitor visitMethod(
          int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
        Method method = new Method(className, name, descriptor);
        if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0
            || isCompilersOwn(access, name, synthetic)
            || !wanted.test(method)) {
          return out;
        }
        return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, thrown) {
          @Override
          public void visitEnd() {
            probed(method, this, framed, anonymous).accept(out);
          }
        };
      }
    };
  }

  /**
   * Bridges, accessors, an enum's helpers and the table of a switch over an enum are not in the
   * source, but bear a line of it.
   */
  private static boolean isCompilersOwn(int access, String name, boolean inSyntheticClass) {
    return (access & Opcodes.ACC_BRIDGE) != 0
        || ((access & Opcodes.ACC_SYNTHETIC) != 0
            && (name.startsWith("access$") || name.startsWith("$")))
        || (inSyntheticClass && name.equals("<clinit>"));
  }

  /** The method with its probes, or as it was if it cannot take them. */
  private MethodNode probed(
      Method method, MethodNode original, boolean framed, boolean inAnonymousClass) {
    String obstacle = obstacleIn(original);
    if (obstacle != null) {
      counted.skip(method.qualifiedName(), "not counted, since " + obstacle);
      return original;
    }
    MethodNode copy =
        new MethodNode(original.access, original.name, original.desc, original.signature, null);
    original.accept(copy);
    original.instructions.resetLabels();
    FlowGraph graph = new FlowGraph(className.replace('.', '/'), copy);
    if (inAnonymousClass && method.name().equals("<init>")) {
      // It bears the line of the "new", which its caller counts.
      graph.disownFirstLine();
    }
    ProbePlan plan = new ProbePlan(graph);
    MethodCounter counter = counted.counterFor(method, graph, plan);
    new Prober(copy, graph, plan, counter.handle()).insert(framed);

    int size = sizeOf(copy).getMaxSize();
    if (size > MAX_BYTES
        || (size > MAX_COMPILED_BYTES && sizeOf(original).getMinSize() <= MAX_COMPILED_BYTES)) {
      counted.skip(
          method.qualifiedName(),
          "not counted, since probes would make it too big for the JVM to "
              + (size > MAX_BYTES ? "load" : "compile")
              + "; split it");
      return original;
    }
    counted.use(counter);
    return copy;
  }

  private static @Nullable String obstacleIn(MethodNode method) {
    for (AnnotationNode annotation :
        method.visibleAnnotations == null ? List.<AnnotationNode>of() : method.visibleAnnotations) {
      if (annotation.desc.startsWith("Ljdk/internal/")
          && annotation.desc.endsWith("IntrinsicCandidate;")) {
        return "the JIT may put its own code in its place; count its callers";
      }
    }
    for (AbstractInsnNode insn : method.instructions) {
      if (insn.getOpcode() == Opcodes.JSR) {
        return "it has subroutines, from a compiler older than Java 6; compile it again";
      }
    }
    return null;
  }

  private static CodeSizeEvaluator sizeOf(MethodNode method) {
    CodeSizeEvaluator size = new CodeSizeEvaluator(null);
    method.instructions.accept(size);
    return size;
  }
}

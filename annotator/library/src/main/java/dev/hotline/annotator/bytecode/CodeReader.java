package dev.hotline.annotator.bytecode;

import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads methods with their bytecode indexes, which ASM's trees do not give. It reads one class file
 * any number of times, and decodes each of its names once.
 */
final class CodeReader extends ClassReader {
  private final String className;
  private @Nullable Tree reading;

  private CodeReader(ClassBytes file) {
    super(file.bytes());
    this.className = file.name();
  }

  /** Nothing, if the constants do not parse. */
  static Optional<CodeReader> of(ClassBytes file) {
    try {
      return Optional.of(new CodeReader(file));
    } catch (RuntimeException e) {
      return Optional.empty(); // ASM has no one exception for a class file that it cannot read.
    }
  }

  /** What is made of each wanted method, in order, or nothing if one of them does not parse. */
  <T> Map<Method, T> read(Predicate<Method> wanted, Function<MethodCode, T> result) {
    Map<Method, T> results = new LinkedHashMap<>();
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            Method method = new Method(className, name, descriptor);
            if (!wanted.test(method)) {
              return null;
            }
            reading =
                new Tree(access, method) {
                  @Override
                  public void visitEnd() {
                    results.put(method, result.apply(new MethodCode(getClassName(), this)));
                  }
                };
            return reading;
          }
        };
    try {
      accept(methods, SKIP_FRAMES);
      return results;
    } catch (RuntimeException | StackOverflowError e) {
      return Map.of();
    }
  }

  @Override
  protected void readBytecodeInstructionOffset(int offset) {
    Tree tree = Objects.requireNonNull(reading);
    tree.bcis.set(offset);
    tree.firstNodes.set(tree.instructions.size());
    tree.length = Math.max(tree.length, offset + 1);
  }

  @Override
  protected Label readLabel(int offset, Label[] labels) {
    Label label = super.readLabel(offset, labels);
    if (label.info == null) {
      label.info = new IndexedLabel(offset); // Where a MethodNode looks for a label's node.
    }
    Objects.requireNonNull(reading).length = labels.length - 1;
    return label;
  }

  static int bciOf(LabelNode label) {
    return label instanceof IndexedLabel indexed ? indexed.bci : 0;
  }

  static class Tree extends MethodNode {
    /** Those at which an instruction starts. */
    final BitSet bcis = new BitSet();

    /** The first of each instruction's nodes. ASM makes two jumps of some invalid opcodes. */
    final BitSet firstNodes = new BitSet();

    /** ASM tells it only where it makes a label. Code with none ends in a one-byte instruction. */
    int length;

    private Tree(int access, Method method) {
      super(Opcodes.ASM9, access, method.name(), method.descriptor(), null, null);
      localVariables = new ArrayList<>(); // ASM has none for a method that claims to be abstract.
    }
  }

  private static final class IndexedLabel extends LabelNode {
    private final int bci;

    IndexedLabel(int bci) {
      this.bci = bci;
    }
  }
}

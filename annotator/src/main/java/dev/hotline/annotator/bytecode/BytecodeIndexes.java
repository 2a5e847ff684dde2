package dev.hotline.annotator.bytecode;

import dev.hotline.format.ClassBytes;
import dev.hotline.format.Method;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** One method's bytecode indexes, which ASM's visitors do not give. They grow as it is visited. */
public final class BytecodeIndexes {
  private final BitSet instructions = new BitSet();
  private final Map<Label, Integer> labels = new HashMap<>();
  private int length;

  /** Gives the visitor for a method, or null to pass over it. */
  public interface Visitors<V extends MethodVisitor> {
    @Nullable V of(Method method, int access, BytecodeIndexes indexes);
  }

  private BytecodeIndexes() {}

  /**
   * What is made of the visitor of each method, in order, or nothing if the file does not parse.
   */
  public static <V extends MethodVisitor, T> Map<Method, T> read(
      ClassBytes file, Visitors<V> visitors, Function<V, T> result) {
    return Reader.of(file).map(reader -> reader.read(visitors, result)).orElse(Map.of());
  }

  /** That of the instruction which is being visited. */
  public int current() {
    return instructions.length() - 1;
  }

  public int of(Label label) {
    return labels.getOrDefault(label, 0);
  }

  /** Those at which an instruction starts. */
  public BitSet instructions() {
    return instructions;
  }

  /** The length of the bytecode, or 0 if there is none. */
  public int length() {
    // ASM tells it only where it makes a label. Code with none ends in a one-byte return or throw.
    return labels.isEmpty() ? instructions.length() : length;
  }

  /** Reads one class file any number of times, and decodes each of its names once. */
  public static final class Reader extends ClassReader {
    private final String className;
    private BytecodeIndexes indexes = new BytecodeIndexes();

    private Reader(ClassBytes file) {
      super(file.bytes());
      this.className = file.name();
    }

    /** Nothing, if the constants do not parse. */
    public static Optional<Reader> of(ClassBytes file) {
      try {
        return Optional.of(new Reader(file));
      } catch (RuntimeException e) {
        return Optional.empty(); // ASM has no one exception for a class file that it cannot read.
      }
    }

    /** As {@link BytecodeIndexes#read}. */
    public <V extends MethodVisitor, T> Map<Method, T> read(
        Visitors<V> visitors, Function<V, T> result) {
      try {
        Map<Method, T> results = new LinkedHashMap<>();
        visit(visitors).forEach((method, it) -> results.put(method, result.apply(it)));
        return results;
      } catch (RuntimeException | StackOverflowError e) {
        return Map.of();
      }
    }

    private <V extends MethodVisitor> Map<Method, V> visit(Visitors<V> visitors) {
      Map<Method, V> visited = new LinkedHashMap<>();
      accept(
          new ClassVisitor(Opcodes.ASM9) {
            private BytecodeIndexes next = new BytecodeIndexes();

            @Override
            public @Nullable MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
              Method method = new Method(className, name, descriptor);
              V visitor = visitors.of(method, access, next);
              if (visitor != null) {
                visited.put(method, visitor);
                indexes = next;
                next = new BytecodeIndexes();
              }
              return visitor;
            }
          },
          SKIP_FRAMES);
      return visited;
    }

    @Override
    protected void readBytecodeInstructionOffset(int offset) {
      indexes.instructions.set(offset);
    }

    @Override
    protected Label readLabel(int offset, Label[] labels) {
      Label label = super.readLabel(offset, labels);
      indexes.labels.put(label, offset);
      indexes.length = labels.length - 1;
      return label;
    }
  }
}

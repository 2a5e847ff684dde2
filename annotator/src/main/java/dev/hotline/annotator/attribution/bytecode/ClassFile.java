package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.format.ClassBytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** A class file. Few of a class's methods are hot, so each is read only when it is asked for. */
final class ClassFile {
  private final String name;
  private final Reader reader;
  private final List<String> supertypes = new ArrayList<>();
  private final Map<String, Boolean> finalFields = new HashMap<>();
  private final Set<String> methodsWithCode = new HashSet<>();
  private final Map<String, Optional<MethodCode>> methods = new HashMap<>();

  private ClassFile(ClassBytes file) {
    this.name = file.name();
    this.reader = new Reader(file.bytes());
    if (reader.getSuperName() != null) {
      supertypes.add(reader.getSuperName().replace('/', '.'));
    }
    for (String type : reader.getInterfaces()) {
      supertypes.add(type.replace('/', '.'));
    }
    reader.accept(new Members(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
  }

  static Optional<ClassFile> parse(ClassBytes file) {
    try {
      return Optional.of(new ClassFile(file));
    } catch (RuntimeException e) {
      return Optional.empty(); // ASM has no one exception for a class file that it cannot read.
    }
  }

  String name() {
    return name;
  }

  List<String> supertypes() {
    return supertypes;
  }

  /** Nothing, if the class does not declare the field. */
  Optional<Boolean> isFinal(String field) {
    return Optional.ofNullable(finalFields.get(field));
  }

  boolean hasCode(String method, String descriptor) {
    return methodsWithCode.contains(method + descriptor);
  }

  Optional<MethodCode> code(String method, String descriptor) {
    return hasCode(method, descriptor)
        ? methods.computeIfAbsent(method + descriptor, key -> read(method, descriptor))
        : Optional.empty();
  }

  private Optional<MethodCode> read(String method, String descriptor) {
    List<MethodNode> found = new ArrayList<>();
    ClassVisitor finder =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String next,
              String type,
              @Nullable String signature,
              String @Nullable [] thrown) {
            if (!found.isEmpty() || !next.equals(method) || !type.equals(descriptor)) {
              return null;
            }
            found.add(new MethodNode(access, next, type, signature, thrown));
            return found.get(0);
          }
        };
    try {
      reader.offsets.clear();
      reader.accept(finder, ClassReader.SKIP_FRAMES);
      return Optional.of(new MethodCode(reader.getClassName(), found.get(0), reader.offsets));
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  /** Keeps the bytecode index of each instruction, which ASM's tree does not. */
  private static final class Reader extends ClassReader {
    private final List<Integer> offsets = new ArrayList<>();

    Reader(byte[] bytes) {
      super(bytes);
    }

    @Override
    protected void readBytecodeInstructionOffset(int offset) {
      offsets.add(offset);
    }
  }

  private final class Members extends ClassVisitor {
    Members() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String field, String type, @Nullable String signature, @Nullable Object value) {
      finalFields.put(field, (access & Opcodes.ACC_FINAL) != 0);
      return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String method,
        String type,
        @Nullable String signature,
        String @Nullable [] thrown) {
      if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
        methodsWithCode.add(method + type);
      }
      return null;
    }
  }
}

package dev.hotline.annotator.bytecode;

import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A class file. Few of a class's methods are hot, so each is read only when it is asked for. */
public final class ClassFile {
  public record Field(String name, String descriptor, int access) {}

  private final String name;
  private final CodeReader reader;
  private final List<String> supertypes = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final Map<String, Integer> fieldAccess = new HashMap<>();
  private final Set<Method> methodsWithCode = new HashSet<>();
  private final Map<Method, Optional<MethodCode>> methods = new HashMap<>();

  private ClassFile(String name, CodeReader reader) {
    this.name = name;
    this.reader = reader;
    superName().ifPresent(supertypes::add);
    for (String type : reader.getInterfaces()) {
      supertypes.add(type.replace('/', '.'));
    }
    reader.accept(new Members(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
  }

  static Optional<ClassFile> parse(ClassBytes file) {
    try {
      return CodeReader.of(file).map(reader -> new ClassFile(file.name(), reader));
    } catch (RuntimeException | StackOverflowError e) {
      return Optional.empty(); // ASM has no one exception for a class file that it cannot read.
    }
  }

  /**
   * What is made of every method, in order and in one pass, or nothing if the file does not parse.
   * An abstract or native method is among them, with no bytecodes.
   */
  public static <T> Map<Method, T> eachMethod(ClassBytes file, Function<MethodCode, T> result) {
    return CodeReader.of(file).map(reader -> reader.read(method -> true, result)).orElse(Map.of());
  }

  public String name() {
    return name;
  }

  public Optional<String> superName() {
    return Optional.ofNullable(reader.getSuperName()).map(type -> type.replace('/', '.'));
  }

  public List<String> supertypes() {
    return supertypes;
  }

  /** In the order of their declaration. */
  public List<Field> fields() {
    return Collections.unmodifiableList(fields);
  }

  /** A field's access flags, or nothing if the class does not declare it. */
  public Optional<Integer> accessOf(String field) {
    return Optional.ofNullable(fieldAccess.get(field));
  }

  public boolean hasCode(String method, String descriptor) {
    return methodsWithCode.contains(new Method(name, method, descriptor));
  }

  public Optional<MethodCode> code(Method method) {
    return methodsWithCode.contains(method)
        ? methods.computeIfAbsent(method, this::read)
        : Optional.empty();
  }

  private Optional<MethodCode> read(Method wanted) {
    return Optional.ofNullable(reader.read(wanted::equals, code -> code).get(wanted))
        .filter(MethodCode::isWhole);
  }

  private final class Members extends ClassVisitor {
    Members() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String field, String type, @Nullable String signature, @Nullable Object value) {
      if (!MethodCode.isName(field) || !MethodCode.isName(type)) {
        throw new IllegalArgumentException("a field has no name or no type");
      }
      fields.add(new Field(field, type, access));
      fieldAccess.put(field, access);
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
        methodsWithCode.add(new Method(name, method, type));
      }
      return null;
    }
  }
}

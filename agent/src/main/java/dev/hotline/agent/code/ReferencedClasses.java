package dev.hotline.agent.code;

import dev.hotline.stack.Method;
import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Finds the classes that may have gone into hot code and left no debug record: those of small
 * methods that were inlined, and those that declare its fields.
 */
final class ReferencedClasses {
  private static final int DEPTH = 3;
  private static final int MAX_CLASSES = 200;

  private final LoadedClasses loaded;
  private final Function<Class<?>, byte[]> files;
  private final Set<String> classes = OwnMap.set();
  private final Set<String> named = OwnMap.set();
  private final Set<Method> seen = OwnMap.set();
  private Map<String, Set<Method>> pending = new OwnMap<>();

  private ReferencedClasses(LoadedClasses loaded, Function<Class<?>, byte[]> files) {
    this.files = files;
    this.loaded = loaded;
  }

  static Set<String> of(
      Collection<Method> methods, LoadedClasses loaded, Function<Class<?>, byte[]> files) {
    ReferencedClasses references = new ReferencedClasses(loaded, files);
    methods.forEach(references::follow);
    for (int depth = 0; depth < DEPTH && references.classes.size() < MAX_CLASSES; depth++) {
      Map<String, Set<Method>> level = references.pending;
      references.pending = new OwnMap<>();
      level.forEach(references::scan);
    }
    return references.classes;
  }

  private void follow(Method method) {
    if (seen.add(method)) {
      pending.computeIfAbsent(method.className(), name -> OwnMap.set()).add(method);
    }
  }

  /** A field or a method may be declared by any supertype of the class that the bytecode names. */
  private void add(String internalName) {
    if (!named.add(internalName)) {
      return;
    }
    List<Class<?>> types = new ArrayList<>(loaded.named(internalName.replace('/', '.')));
    while (!types.isEmpty()) {
      Class<?> type = types.remove(types.size() - 1);
      if (classes.add(type.getName())) {
        types.addAll(List.of(type.getInterfaces()));
        if (type.getSuperclass() != null) {
          types.add(type.getSuperclass());
        }
      }
    }
  }

  private void scan(String className, Set<Method> methods) {
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            return methods.contains(new Method(className, name, type)) ? new Scanner() : null;
          }
        };
    for (Class<?> type : loaded.named(className)) {
      try {
        new ClassReader(files.apply(type))
            .accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      } catch (RuntimeException e) {
        // It has no class file, or one that ASM cannot read, so there is nothing to follow.
      }
    }
  }

  private final class Scanner extends MethodVisitor {
    Scanner() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String type) {
      add(owner);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean onInterface) {
      add(owner);
      follow(new Method(owner.replace('/', '.'), name, type));
    }
  }
}

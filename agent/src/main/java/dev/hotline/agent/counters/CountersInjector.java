package dev.hotline.agent.counters;

import dev.hotline.format.ClassBytes;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.loading.ByteArrayClassLoader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Defines a copy of {@link ThreadCounters} in {@code java.lang}. Adding a jar to the boot class
 * path would print a warning, and would not reach loaders that delegate only {@code java.*}.
 */
final class CountersInjector {
  /** A checksum follows, since the copy of another build of Hotline may be there. */
  static final String NAME = "java.lang.$HotlineCells";

  private CountersInjector() {}

  /** The copy, which an earlier recording may have defined. */
  static Class<?> inject(Instrumentation instrumentation) throws IOException {
    byte[] file = ClassFileLocator.ForClassLoader.read(ThreadCounters.class);
    String name = NAME + Long.toHexString(new ClassBytes(NAME, file).hash());
    try {
      return Class.forName(name, true, null);
    } catch (ClassNotFoundException notYet) {
      try {
        javaLang(instrumentation).defineClass(renamed(file, name));
        return Class.forName(name, true, null);
      } catch (Exception e) {
        throw new IOException("cannot install the counters: " + e, e);
      }
    }
  }

  /** Opens the package to a loader of its own, so that the application gains no access by it. */
  private static MethodHandles.Lookup javaLang(Instrumentation instrumentation) throws Exception {
    String name = Opener.class.getName();
    ClassLoader loader =
        new ByteArrayClassLoader(
            null, Map.of(name, ClassFileLocator.ForClassLoader.read(Opener.class)));
    Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(loader.getUnnamedModule()));
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    return (MethodHandles.Lookup)
        ((Callable<?>) loader.loadClass(name).getConstructor().newInstance()).call();
  }

  private static byte[] renamed(byte[] file, String name) {
    Map<String, String> names =
        Map.of(
            Type.getInternalName(ThreadCounters.class), name.replace('.', '/'),
            Type.getInternalName(ThreadCounters.Unsafe.class), "jdk/internal/misc/Unsafe",
            Type.getInternalName(ThreadCounters.ForceInline.class),
                "jdk/internal/vm/annotation/ForceInline",
            Type.getInternalName(ThreadCounters.DontInline.class),
                "jdk/internal/vm/annotation/DontInline");
    ClassNode copy = new ClassNode();
    new ClassReader(file)
        .accept(
            new ClassRemapper(copy, new SimpleRemapper(Opcodes.ASM9, names)),
            ClassReader.SKIP_DEBUG);
    copy.innerClasses.clear();
    copy.nestMembers = null;
    ClassWriter writer = new ClassWriter(0);
    copy.accept(writer);
    return writer.toByteArray();
  }

  /** Runs in the loader to which the package is opened. */
  public static final class Opener implements Callable<MethodHandles.Lookup> {
    @Override
    public MethodHandles.Lookup call() throws IllegalAccessException {
      return MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup());
    }
  }
}

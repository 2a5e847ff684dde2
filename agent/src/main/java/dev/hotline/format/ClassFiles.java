package dev.hotline.format;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Takes a {@link ClassInfo} from a class file. */
public final class ClassFiles {
  private ClassFiles() {}

  /** A class file that does not parse still has its name, origin and hash. */
  public static ClassInfo describe(ClassBytes file, String origin) {
    Attributes attributes = new Attributes();
    try {
      new ClassReader(file.bytes()).accept(attributes, ClassReader.SKIP_CODE);
    } catch (RuntimeException | StackOverflowError e) {
      attributes = new Attributes();
    }
    return new ClassInfo(
        file.name(), attributes.source, attributes.smap, origin, file.hash(), attributes.natives);
  }

  private static final class Attributes extends ClassVisitor {
    private String source = "";
    private String smap = "";
    private final Set<String> natives = OwnMap.set();

    Attributes() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitSource(@Nullable String file, @Nullable String debug) {
      source = file == null ? "" : file;
      smap = debug == null ? "" : debug;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      if ((access & Opcodes.ACC_NATIVE) != 0) {
        natives.add(name);
      }
      return null;
    }
  }
}

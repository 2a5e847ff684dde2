package dev.hotline.format;

import java.util.Set;

/** Takes a {@link ClassInfo} from a class file. */
public final class ClassFiles {
  private ClassFiles() {}

  /** A class file that does not parse still has its name, origin and hash. */
  public static ClassInfo describe(ClassBytes file, String origin) {
    try {
      ClassFileReader in = new ClassFileReader(file.bytes());
      return new ClassInfo(
          file.name(), in.sourceFile(), in.smap(), origin, file.hash(), in.nativeMethods());
    } catch (RuntimeException e) {
      return new ClassInfo(file.name(), "", "", origin, file.hash(), Set.of());
    }
  }
}

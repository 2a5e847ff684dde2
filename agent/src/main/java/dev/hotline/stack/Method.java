package dev.hotline.stack;

import org.jspecify.annotations.Nullable;

/** A Java method or a native function. */
public final class Method {
  private final String className;
  private final String name;
  private final String descriptor;
  private final int hash;

  public Method(String className, String name, String descriptor) {
    this.className = className;
    this.name = name;
    this.descriptor = descriptor;
    this.hash = (className.hashCode() * 31 + name.hashCode()) * 31 + descriptor.hashCode();
  }

  /** The binary name, such as {@code a.B$C}. Empty for a stub or a native function. */
  public String className() {
    return className;
  }

  public String name() {
    return name;
  }

  /** The JVM descriptor, or empty where the engine does not give one. */
  public String descriptor() {
    return descriptor;
  }

  public String qualifiedName() {
    return className.isEmpty() ? name : className + "." + name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof Method)) {
      return false;
    }
    Method that = (Method) other;
    return hash == that.hash
        && name.equals(that.name)
        && className.equals(that.className)
        && descriptor.equals(that.descriptor);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return qualifiedName() + descriptor;
  }
}

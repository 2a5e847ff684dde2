package dev.hotline.agent.host;

import org.jspecify.annotations.Nullable;

/**
 * A field of the JDK that holds an object, read through the native library. Nothing is opened for
 * it, and its class is left for the program to initialize.
 */
public final class PrivateField {
  private final @Nullable Class<?> owner;
  private final String name;
  private final String descriptor;
  private final boolean isStatic;
  private boolean lookedUp;
  private long id;

  private PrivateField(String owner, String name, String type, boolean isStatic) {
    this.owner = load(owner);
    this.name = name;
    this.descriptor = "L" + type.replace('.', '/') + ";";
    this.isStatic = isStatic;
  }

  public static PrivateField of(String owner, String name, String type) {
    return new PrivateField(owner, name, type, false);
  }

  public static PrivateField ofClass(String owner, String name, String type) {
    return new PrivateField(owner, name, type, true);
  }

  private static @Nullable Class<?> load(String className) {
    try {
      return Class.forName(className, false, null);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /** Whether the program has come to use its class. */
  public boolean isInUse() {
    if (!lookedUp && owner != null && Jvmti.isInitialized(owner)) {
      id = Jvmti.findField(owner, name, descriptor, isStatic);
      lookedUp = true;
    }
    return id != 0;
  }

  /** Whether this JDK has turned out to lack it. */
  public boolean isMissing() {
    return owner == null || (lookedUp && id == 0);
  }

  public boolean belongsTo(@Nullable Object holder) {
    return owner != null && owner.isInstance(holder);
  }

  /** Its value, or null for an object that has no such field. */
  public @Nullable Object in(@Nullable Object holder) {
    return holder != null && !isStatic && belongsTo(holder) && isInUse()
        ? Jvmti.readField(holder, id, false)
        : null;
  }

  /** That of a static field, or null while its class is not in use. */
  public @Nullable Object value() {
    return owner != null && isStatic && isInUse() ? Jvmti.readField(owner, id, true) : null;
  }
}

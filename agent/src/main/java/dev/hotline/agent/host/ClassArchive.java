package dev.hotline.agent.host;

/** The archive of classes that a JVM may write as it exits. */
public final class ClassArchive {
  private static final int FIRST_TO_LINK_LAST = 19;

  private ClassArchive() {}

  /**
   * Links the classes that the agent's last work has loaded. An older JVM links all others before
   * the shutdown hooks run, and warns on stdout of each that it finds unlinked after them.
   */
  public static void linkLateClasses(ClassAccess access) {
    if (Runtime.version().feature() >= FIRST_TO_LINK_LAST || !isWanted()) {
      return;
    }
    int now = linkAll(access.loadedClasses());
    for (int before = 0; now > before; now = linkAll(access.loadedClasses())) {
      before = now;
    }
  }

  private static boolean isWanted() {
    for (String argument : Jvm.arguments()) {
      if (argument.startsWith("-XX:ArchiveClassesAtExit")) {
        return true;
      }
    }
    return false;
  }

  /** Returns how many there are. */
  @SuppressWarnings("ReturnValueIgnored")
  private static int linkAll(Class<?>[] classes) {
    for (Class<?> type : classes) {
      ClassLoader loader = type.getClassLoader();
      try {
        if (loader == null || loader == ClassArchive.class.getClassLoader()) {
          type.getFields(); // It links the class, and does not initialize it.
        }
      } catch (LinkageError e) {
        // The JVM will say so.
      }
    }
    return classes.length;
  }
}

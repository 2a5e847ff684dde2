package dev.hotline.agent.host;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** What the agent may do with the JVM's classes, which depends on how it was loaded. */
public final class ClassAccess {
  private final @Nullable Instrumentation instrumentation;

  /** For a Java agent. */
  public ClassAccess(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** For one that the native library has loaded, in a JVM that may lack java.instrument. */
  public ClassAccess() {
    this.instrumentation = null;
  }

  public Class<?>[] loadedClasses() {
    return instrumentation == null ? Jvmti.loadedClasses() : instrumentation.getAllLoadedClasses();
  }

  public boolean isModifiable(Class<?> type) {
    return instrumentation == null
        ? Jvmti.isModifiable(type)
        : instrumentation.isModifiableClass(type);
  }

  /** Returns false if the JVM has changed none of them. */
  public boolean retransform(Class<?>[] classes) {
    if (instrumentation == null) {
      return Jvmti.retransform(classes);
    }
    try {
      instrumentation.retransformClasses(classes);
      return true;
    } catch (Exception | LinkageError | InternalError e) {
      return false; // Naming its checked exception would have the verifier need java.instrument.
    }
  }

  /** The means to change classes and modules. */
  public Instrumentation instrumentation() throws IOException {
    if (instrumentation == null) {
      throw new IOException("counting and pinning need a Java agent; load Hotline with -javaagent");
    }
    return instrumentation;
  }
}

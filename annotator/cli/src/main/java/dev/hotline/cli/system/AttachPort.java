package dev.hotline.cli.system;

import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Path;

/** The way into a running JVM. Paths are as that JVM sees them. */
public abstract sealed class AttachPort permits AttachSocket, JdkAttach {
  /** Returns whether the target has loaded a native agent. */
  public abstract boolean loadLibrary(Path library, String argument) throws IOException;

  /** Has the target load a Java agent. */
  public abstract void loadAgent(Path jar, String argument) throws IOException;

  static IOException notLoaded(String answer) {
    return new ExplainedException(
        "it did not load the agent ("
            + answer
            + "); see its stderr, and check that its runtime has the java.instrument module");
  }
}

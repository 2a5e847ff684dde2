package dev.hotline.agent.code;

import dev.hotline.format.BlockSink;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** Adds to each window what makes it readable away from this JVM. */
public final class CodeCapture {
  private static final long CAP_BYTES = 64 << 20;

  private final ClassRecorder classes;

  /** With {@code storeCode} off, classes are described and no code is stored. */
  public CodeCapture(Instrumentation instrumentation, boolean storeCode) {
    Budget budget = new Budget(storeCode ? CAP_BYTES : 0);
    this.classes = new ClassRecorder(instrumentation::getAllLoadedClasses, budget);
  }

  public WindowBuilder newWindow(long startNanos) {
    return new WindowBuilder(startNanos);
  }

  public void record(Window window, BlockSink out) throws IOException {
    classes.record(window, out);
  }
}

package dev.hotline.annotator.read;

import dev.hotline.annotator.read.PprofFile.Function;
import dev.hotline.format.BlockSink;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;

/** What the functions of a pprof are to a JVM. Each writer spells them in its own way. */
sealed interface PprofNames permits ForeignNames, ExportedNames {
  Frame frameOf(Function function, long line);

  /** Whether the frames so far show that the profile is of a JVM. */
  boolean areOfJvm();

  /** Writes what is known of the classes of the frames so far. */
  void describe(ClassPath classPath, BlockSink out) throws IOException;

  /** A frame with no line of its own, whose time is its caller's. */
  static Frame nativeFrame(Method method) {
    return new Frame(method, Frame.NO_BCI, Frame.NO_LINE, FrameKind.NATIVE);
  }
}

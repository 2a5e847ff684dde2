package dev.hotline.format;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;

/** A method with its lines, as the native library describes it. */
final class DescribedMethod {
  private final Method method;
  private final int bytecodeLength;
  // A bytecode index and a line for each entry.
  private final int[] lines;

  DescribedMethod(Decoder in) throws FormatException {
    String signature = in.string();
    if (signature.length() < 2) {
      throw new FormatException("a class has no name");
    }
    String className = signature.substring(1, signature.length() - 1).replace('/', '.');
    this.method = new Method(className, in.string(), in.string());
    this.bytecodeLength = in.index(Integer.MAX_VALUE);
    this.lines = new int[2 * in.count()];
    for (int i = 0; i < lines.length; i++) {
      lines[i] = in.index(Integer.MAX_VALUE);
    }
  }

  Method method() {
    return method;
  }

  /** It is 0 for a native method. */
  int bytecodeLength() {
    return bytecodeLength;
  }

  Frame frameAt(int bci, FrameKind kind) {
    int line = lines.length == 0 ? Frame.NO_LINE : lines[1];
    for (int i = 0, nearest = -1; i < lines.length; i += 2) {
      if (lines[i] <= bci && lines[i] >= nearest) {
        nearest = lines[i];
        line = lines[i + 1];
      }
    }
    return new Frame(method, bci, line, kind);
  }
}

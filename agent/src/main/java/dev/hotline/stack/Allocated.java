package dev.hotline.stack;

import java.util.Optional;

/**
 * The mark on top of a sampled object's stack, which names its class. For an object that is live,
 * the mark's bytecode index says when it was made, so that no view of methods or stacks is split by
 * that.
 */
public final class Allocated {
  /** A recording is cut into this many parts of equal length. */
  public static final int QUARTERS = 4;

  private static final String PREFIX = "new ";
  private static final String LAMBDA = "$$Lambda";
  private static final String PRIMITIVE_CODES = "BCDFIJSZ";
  private static final String[] PRIMITIVES = {
    "byte", "char", "double", "float", "int", "long", "short", "boolean"
  };

  private Allocated() {}

  /** Takes a class as the JVM spells it: {@code [I}, {@code La/B;} or {@code a.B}. */
  public static Frame markOf(String jvmName) {
    int dimensions = 0;
    while (jvmName.startsWith("[", dimensions)) {
      dimensions++;
    }
    String name = jvmName.substring(dimensions);
    if (name.startsWith("L") && name.endsWith(";")) {
      name = name.substring(1, name.length() - 1);
    } else if (dimensions > 0 && name.length() == 1 && PRIMITIVE_CODES.contains(name)) {
      name = PRIMITIVES[PRIMITIVE_CODES.indexOf(name)];
    }
    // The rest of a lambda's name differs from run to run.
    int lambda = name.indexOf(LAMBDA);
    name = lambda < 0 ? name : name.substring(0, lambda + LAMBDA.length());
    Method method = new Method("", PREFIX + name.replace('/', '.') + "[]".repeat(dimensions), "");
    return new Frame(method, Frame.NO_BCI, Frame.NO_LINE, FrameKind.NATIVE);
  }

  /**
   * The mark of an object that is live.
   *
   * @param quarter of the recording in which it was made, from 0
   * @param replaces whether objects from its place have died at an age like that of the live ones
   */
  public static Frame surviving(Frame mark, int quarter, boolean replaces) {
    return new Frame(mark.method(), quarter + (replaces ? QUARTERS : 0), mark.line(), mark.kind());
  }

  public static boolean isMark(Frame frame) {
    return frame.method().className().isEmpty() && frame.method().name().startsWith(PREFIX);
  }

  /** The class as Java spells it, if the frame is such a mark. */
  public static Optional<String> classOf(Frame frame) {
    return isMark(frame)
        ? Optional.of(frame.method().name().substring(PREFIX.length()))
        : Optional.empty();
  }

  /** Whether a mark has what {@link #surviving} gave it. */
  public static boolean hasAge(Frame mark) {
    return mark.bci() >= 0;
  }

  public static int quarterOf(Frame mark) {
    return mark.bci() % QUARTERS;
  }

  public static boolean replaces(Frame mark) {
    return mark.bci() >= QUARTERS;
  }
}

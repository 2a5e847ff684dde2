package dev.hotline.annotator.jit;

import dev.hotline.annotator.profile.Recording;
import dev.hotline.stack.FrameKind;
import java.util.stream.Stream;

/** What ran some code. */
public enum Tier {
  INTERPRETER("interpreter"),
  C1("C1"),
  C2("C2"),
  /** Either compiler, where the engine does not say which. */
  COMPILED("compiled"),
  /** From an engine that does not tell compiled code from the interpreter. */
  UNKNOWN("unknown");

  private final String words;

  Tier(String words) {
    this.words = words;
  }

  /** Those of compiled code, highest first. */
  public static Stream<Tier> compilers() {
    return Stream.of(C2, COMPILED, C1);
  }

  /** The tier of a physical frame. */
  public static Tier of(FrameKind kind, Recording recording) {
    return switch (kind) {
      case INTERPRETED -> INTERPRETER;
      case C1 -> C1;
      case C2 -> recording.engine().equals("jfr") ? COMPILED : C2;
      default -> UNKNOWN;
    };
  }

  boolean isCompiled() {
    return this == C1 || this == C2 || this == COMPILED;
  }

  @Override
  public String toString() {
    return words;
  }
}

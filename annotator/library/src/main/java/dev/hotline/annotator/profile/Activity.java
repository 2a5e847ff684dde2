package dev.hotline.annotator.profile;

import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;

/** What a sampled thread was doing, in the kinds that show a JVM's warm-up. */
public enum Activity {
  INTERPRETED("Interpreted"),
  C1("C1"),
  /** Also compiled code from an engine that does not tell the two compilers apart. */
  C2("C2"),
  /** The program in a stub or native code, or in Java code whose tier the engine does not tell. */
  NATIVE("Native or other"),
  JIT("JIT threads"),
  GC("GC"),
  JVM("JVM and agent");

  private final String label;

  Activity(String label) {
    this.label = label;
  }

  public static Activity of(ThreadRole role, StackTree stacks, int stack) {
    return switch (role) {
      case JIT -> JIT;
      case GC -> GC;
      case JVM, AGENT -> JVM;
      case PROGRAM -> tierOf(stacks, stack);
    };
  }

  private static Activity tierOf(StackTree stacks, int stack) {
    int physical = stack;
    while (physical != StackTree.EMPTY && stacks.frame(physical).kind() == FrameKind.INLINED) {
      physical = stacks.caller(physical);
    }
    return switch (physical == StackTree.EMPTY ? FrameKind.NATIVE : stacks.frame(physical).kind()) {
      case INTERPRETED -> INTERPRETED;
      case C1 -> C1;
      case C2 -> C2;
      default -> NATIVE;
    };
  }

  /** For a legend. */
  public String label() {
    return label;
  }
}

package dev.hotline.annotator.locate;

import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Allocated;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import org.jspecify.annotations.Nullable;

/**
 * What a frame ran, whichever line it was on.
 *
 * @param file none for a stub, a native function or a row such as {@code [GC]}
 */
public record Routine(Method method, @Nullable SourceFile file) {
  public static Routine of(Frame frame, @Nullable Site site) {
    return site == null
        ? new Routine(frame.method(), null)
        : new Routine(site.method(), site.file());
  }

  /**
   * Whether the JVM made the frame's class up to pass a call on, as for a lambda or a
   * concatenation, or the frame only names the class of an object.
   */
  public static boolean isGlue(Frame frame, @Nullable Site site) {
    String className = frame.method().className();
    return site == null
        && (className.contains(HiddenClasses.LAMBDA)
            || className.startsWith("java.lang.invoke.")
            || HiddenClasses.isOne(className)
            || Allocated.isMark(frame));
  }
}

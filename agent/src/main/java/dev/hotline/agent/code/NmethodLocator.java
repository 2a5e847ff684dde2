package dev.hotline.agent.code;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.BlockSink;
import dev.hotline.format.CodeLocator;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.util.JvmArguments;
import dev.hotline.util.OwnMap;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each sample its code's id, and marks the code that is coarse: that has debug records at
 * safepoints only. Where a sample has no address, the mark goes by its method, and errs towards
 * coarse. Only {@link #retransformed} may be called from another thread than the organizer's.
 */
public final class NmethodLocator implements CodeLocator {
  private enum Coarse {
    NONE,
    EARLIER_CODE,
    ALL
  }

  private final boolean hasIds;
  private final boolean late;
  private final boolean keepsRecords;
  private final Map<String, Long> retransformedAt = new ConcurrentHashMap<>();
  private final Set<Method> renewed = OwnMap.set();
  private Coarse coarse = Coarse.NONE;
  private @Nullable CoarseNmethods earlier;
  private boolean explained;

  NmethodLocator(boolean hasIds, boolean late, boolean keepsRecords) {
    this.hasIds = hasIds;
    this.late = late;
    this.keepsRecords = keepsRecords;
  }

  /**
   * Looks at the code that is compiled already. It is slow, and has to precede the first sample.
   */
  public void survey() {
    Optional<Boolean> flag = JvmArguments.debugNonSafepoints(Jvm.arguments());
    if (flag.isPresent()) {
      coarse = flag.get() ? Coarse.NONE : Coarse.ALL;
    } else if (keepsRecords) {
      coarse = late ? Coarse.EARLIER_CODE : Coarse.NONE;
    } else {
      coarse = Coarse.ALL;
    }
    if (hasIds && coarse == Coarse.EARLIER_CODE) {
      earlier = new CoarseNmethods();
    } else if (hasIds) {
      Jvmti.replayCode();
    }
  }

  /** Whether there is coarse code that would be fine if it were compiled again. */
  public boolean isCurable() {
    return coarse == Coarse.EARLIER_CODE;
  }

  /** The bytes of a piece of code that was compiled before the recording, or 0. */
  public long sizeOf(long code) {
    return earlier == null ? 0 : earlier.coarseSize(Math.abs(code));
  }

  /** Lets the next attach know which code has been compiled during this one. */
  void remember() {
    if (earlier != null) {
      earlier.rememberFineCode();
    }
  }

  /** Says that the JVM has just discarded all code that has a method of this class in it. */
  public void retransformed(String className) {
    retransformedAt.putIfAbsent(className, System.nanoTime());
  }

  @Override
  public long codeOf(long address, long nanos, Frame[] stack) {
    if (hasIds && address != Sum.NONE) {
      long id = Jvmti.find(address, nanos);
      // The wrapper of a native method has no lines to get wrong.
      boolean java = stack.length > 0 && stack[0].isCompiled();
      boolean old = coarse == Coarse.ALL || sizeOf(id) > 0;
      return java && old ? -id : id;
    } else if (coarse == Coarse.NONE || (isCurable() && isRenewed(nanos, stack))) {
      return Sum.NONE;
    }
    return ALL_COARSE.codeOf(address, nanos, stack);
  }

  private boolean isRenewed(long nanos, Frame[] stack) {
    boolean discarded = false;
    for (Frame frame : stack) {
      Long when = retransformedAt.get(frame.method().className());
      discarded |= when != null && nanos - when > 0;
      if (frame.kind() != FrameKind.INLINED) {
        if (discarded) {
          renewed.add(frame.method());
        }
        return renewed.contains(frame.method());
      }
    }
    return false;
  }

  /** Writes why there may be coarse code, once. */
  public void explain(BlockSink out) throws IOException {
    if (!explained && coarse != Coarse.NONE) {
      explained = true;
      out.write(
          new Run()
              .with(
                  Fact.WHY_COARSE,
                  isCurable()
                      ? "it was compiled before the recording began"
                      : "the JVM ran without DebugNonSafepoints"));
    }
  }
}

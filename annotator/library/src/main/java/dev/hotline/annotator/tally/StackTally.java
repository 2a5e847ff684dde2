package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A profile summed by stack, with frames that differ only in what an export omits made one. */
public final class StackTally {

  private final Overview overview;
  private final StackTree stacks;
  private final long[] weights;

  /**
   * Without {@code lines}, the frames of a method are all one. With {@code kinds}, a frame keeps
   * what ran it, so one line may be several frames.
   */
  public StackTally(Charges charges, boolean lines, boolean kinds) {
    Sites sites = charges.sites();
    StackTree full = sites.stacks();

    StackTree.Builder folded = new StackTree.Builder();
    int[] frameIds = new int[full.frames().size()];
    for (int id = 0; id < frameIds.length; id++) {
      Frame frame = full.frames().get(id);
      Method method = versioned(frame.method(), sites.of(id));
      frameIds[id] =
          folded.frameId(
              fold(
                  method,
                  lines ? frame.line() : Frame.NO_LINE,
                  kinds ? frame.kind() : FrameKind.JAVA));
    }
    int[] stackIds = new int[full.size()];
    for (int stack = 1; stack < stackIds.length; stack++) {
      stackIds[stack] = folded.push(stackIds[full.caller(stack)], frameIds[full.frameId(stack)]);
    }
    Map<Integer, Long> sums = new HashMap<>();
    for (Sample sample : charges.profile().samples()) {
      String row = charges.otherRow(sample);
      if (!Charges.FILTERED_OUT.equals(row)) {
        int shown = charges.shownStack(sample);
        int stack =
            shown == StackTree.EMPTY
                ? folded.add(
                    new Frame[] {
                      fold(
                          new Method("", "[" + row + "]", ""),
                          Frame.NO_LINE,
                          kinds ? FrameKind.NATIVE : FrameKind.JAVA)
                    })
                : stackIds[shown];
        sums.merge(stack, sample.weight(), Long::sum);
      }
    }
    this.overview = charges.overview();
    this.stacks = folded.build();
    this.weights = new long[stacks.size()];
    sums.forEach((stack, weight) -> weights[stack] = weight);
  }

  private static Method versioned(Method method, @Nullable Site site) {
    return site == null
        ? method
        : new Method(method.className(), site.file().versioned(method.name()), "");
  }

  private static Frame fold(Method method, int line, FrameKind kind) {
    String className = HiddenClasses.plain(method.className());
    return new Frame(new Method(className, method.name(), ""), Frame.NO_BCI, line, kind);
  }

  public Overview overview() {
    return overview;
  }

  public StackTree stacks() {
    return stacks;
  }

  /** The weight of the samples whose stack is exactly this one. */
  public long weight(int stack) {
    return weights[stack];
  }
}

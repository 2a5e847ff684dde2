package dev.hotline.annotator.own;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.stack.StackTree;
import java.util.BitSet;

/**
 * For each stack, the frame of the user's own code that asked for its time, and through which
 * callee.
 */
public final class OwnFrames {
  private final OwnCode code;
  private final StackTree stacks;
  private final BitSet ownFrames = new BitSet();
  private final BitSet glueFrames = new BitSet();
  // For a stack that ends in own code, itself. Otherwise that which ends in what own code called.
  private final int[] entries;

  public OwnFrames(OwnCode code, Sites sites) {
    this.code = code;
    this.stacks = sites.stacks();
    for (int id = 0; id < stacks.frames().size(); id++) {
      Site site = sites.of(id);
      ownFrames.set(id, site != null && code.has(site.method()));
      glueFrames.set(id, Routine.isGlue(stacks.frames().get(id), site));
    }
    this.entries = new int[stacks.size()];
    Handovers handovers = new Handovers(sites, ownFrames);
    // Any stack may show that a line hands over, so the first passes only look for the signs.
    int[] callees = findCallees(handovers);
    for (int stack = 1; stack < entries.length; stack++) {
      if (callees[stack] == stack) {
        handovers.noteCall(ownAbove(stack), stack);
      }
    }
    for (int stack = 1; stack < entries.length; stack++) {
      if (isOwn(stack)) {
        entries[stack] = stack;
      } else if (callees[stack] != stack) {
        entries[stack] = entries[stacks.caller(stack)];
      } else if (handovers.handsOver(ownAbove(stack), stack)) {
        entries[stack] = entries[stacks.caller(handovers.firstOfRun(ownAbove(stack)))];
      } else {
        entries[stack] = stack;
      }
    }
  }

  /** For each stack, that which ends in what its innermost own frame called. */
  private int[] findCallees(Handovers handovers) {
    int[] callees = new int[stacks.size()];
    BitSet belowOwn = new BitSet();
    for (int stack = 1; stack < callees.length; stack++) {
      int caller = stacks.caller(stack);
      if (isOwn(stack)) {
        belowOwn.set(stack);
        if (callees[caller] != StackTree.EMPTY) {
          handovers.noteReentry(ownAbove(callees[caller]), callees[caller], stack);
        }
      } else if (!belowOwn.get(caller)) {
        callees[stack] = callees[caller];
      } else if (glueFrames.get(stacks.frameId(stack))) {
        belowOwn.set(stack);
      } else {
        callees[stack] = stack;
      }
    }
    return callees;
  }

  boolean isOwn(int stack) {
    return ownFrames.get(stacks.frameId(stack));
  }

  private int ownAbove(int stack) {
    int at = stack;
    while (at != StackTree.EMPTY && !isOwn(at)) {
      at = stacks.caller(at);
    }
    return at;
  }

  public OwnCode code() {
    return code;
  }

  /** The stack that ends in the frame to blame, or the empty one if no own line asked for it. */
  public int blamed(int stack) {
    return ownAbove(entries[stack]);
  }

  /** The stack that ends in what that frame called, or the empty one if it called nothing. */
  public int callee(int stack) {
    int entry = entries[stack];
    return entry == StackTree.EMPTY || isOwn(entry) ? StackTree.EMPTY : entry;
  }
}

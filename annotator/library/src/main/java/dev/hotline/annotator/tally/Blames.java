package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.own.Libraries;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For each sample, the own line that asked for it and through which callee, or else a library. */
public final class Blames {
  private final Charges listed;
  private final Charges charges;
  private final OwnFrames own;
  private final StackTree stacks;
  private final Map<SourceFile, String> libraries = new HashMap<>();

  /** Takes what {@link OwnTally#of} takes. */
  public Blames(Charges plain, Charges charges, OwnFrames own) {
    this.listed = plain.listing(plain.view().withoutThreshold());
    this.charges = charges;
    this.own = own;
    this.stacks = charges.stacks();
  }

  /** The listed own line that gets the sample's self, if one does. */
  public @Nullable Site lineOf(Sample sample) {
    return charges.chargedSite(sample);
  }

  /** What that line called. A stub or a native method is part of the line, and no callee. */
  @Nullable Method calleeOf(Sample sample) {
    int charged = charges.chargedStack(sample);
    int stack = charges.stackOf(sample);
    for (int at = stack; at != charged; at = stacks.caller(at)) {
      if (charges.sites().of(stacks.frameId(at)) != null) {
        Method callee = stacks.frame(own.callee(stack)).method();
        return new Method(callee.className(), callee.name(), "");
      }
    }
    return null;
  }

  /** For a sample without such a line, the library that gets it, if one does. */
  public @Nullable String libraryOf(Sample sample) {
    int stack = charges.stackOf(sample);
    boolean unasked = own.blamed(stack) == StackTree.EMPTY && listed.otherRow(sample) == null;
    SourceFile file = unasked ? innermostLibrary(stack) : null;
    return file == null ? null : libraries.computeIfAbsent(file, Libraries::nameOf);
  }

  /** The JDK's work counts for the library that asked for it. */
  private @Nullable SourceFile innermostLibrary(int stack) {
    SourceFile innermost = null;
    for (int at = stack; at != StackTree.EMPTY; at = stacks.caller(at)) {
      Site site = charges.sites().of(stacks.frameId(at));
      if (site != null && !own.code().has(site.method())) {
        // A generated class has no lines, and belongs to the framework that called it.
        if (!site.file().isFromJdk() && site.line() != Frame.NO_LINE) {
          return site.file();
        }
        innermost = innermost == null ? site.file() : innermost;
      }
    }
    return innermost;
  }
}

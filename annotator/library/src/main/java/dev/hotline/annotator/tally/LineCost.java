package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;

/**
 * The cost of one line.
 *
 * @param line 0 for the samples of the file that have no line
 * @param method the hottest of the methods that have code on the line
 */
public record LineCost(SourceFile file, int line, Method method, Cost cost) {
  /** A line with no samples. */
  public static LineCost unsampled(Site site) {
    return new LineCost(site.file(), site.line(), site.method(), Cost.NONE);
  }

  public Site site() {
    return new Site(file, line, method);
  }

  public SourceLine sourceLine() {
    return new SourceLine(file, line);
  }
}

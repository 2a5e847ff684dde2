package dev.hotline.annotator.locate;

import dev.hotline.annotator.profile.MethodLines;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.List;
import java.util.Optional;

/** Finds where a line of a class file was written, whether or not it has samples. */
public final class SourceLines {
  private final Locator locator;

  public SourceLines(Profile profile) {
    this.locator = new Locator(profile, new MethodLines(profile.recordings()));
  }

  /** Its site, after that of its call if Kotlin inlined it. */
  public List<Site> of(Method method, int line) {
    return locator.sitesOf(new Frame(method, Frame.NO_BCI, line, FrameKind.JAVA), Optional.empty());
  }
}

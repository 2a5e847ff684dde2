package dev.hotline.annotator.profile;

import java.util.Collection;
import java.util.stream.Collectors;

/** Names a few of many things in a message. */
public final class Several {
  private Several() {}

  /** The first few, as in "a, b and 3 more". */
  public static String of(Collection<?> things, int most) {
    return things.stream().limit(most).map(String::valueOf).collect(Collectors.joining(", "))
        + andMore(things.size() - most);
  }

  /** What follows the things that are named, if any are left. */
  public static String andMore(int left) {
    return left > 0 ? " and " + left + " more" : "";
  }
}

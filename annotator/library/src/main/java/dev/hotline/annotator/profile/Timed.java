package dev.hotline.annotator.profile;

/** The samples behind some figure. Few views ask when they were taken, so that is summed late. */
@FunctionalInterface
public interface Timed {
  /** Their weight in each bucket of their profile's timeline, or zeros if they have no times. */
  long[] in(Timeline timeline);
}

package dev.hotline.annotator.profile;

/** Hears how far a long piece of work has come. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (work, done, total) -> {};

  /**
   * Says what is being done now.
   *
   * @param work such as "reading a.jfr"
   * @param total in the unit of {@code done}, or 0 if it is not known
   */
  void at(String work, long done, long total);

  /** Says that work of unknown length has begun. */
  default void at(String work) {
    at(work, 0, 0);
  }
}

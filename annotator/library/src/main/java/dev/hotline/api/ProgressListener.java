package dev.hotline.api;

/** Hears how far a long piece of work has come. It is called on the thread that does the work. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Says what is being done now. An exception from here ends the work, which is how to cancel it.
   *
   * @param work such as "reading a.jfr"
   * @param total in the unit of {@code done}, or 0 if it is not known
   */
  void at(String work, long done, long total);
}

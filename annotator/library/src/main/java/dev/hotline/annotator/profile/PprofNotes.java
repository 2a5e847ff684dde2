package dev.hotline.annotator.profile;

/** What our pprof export adds to the format, so that it reads back to the same figures. */
public final class PprofNotes {
  /** The comment that tells such an export from any other pprof. */
  public static final String SIGNATURE = "Produced by Hotline";

  /** The label that names what a sample's last frame had called. */
  public static final String CALLEE = "callee";

  /**
   * The numeric labels that lead to the frames of a wait below the one that has its self, innermost
   * first. Each is a location's address, since tools that rewrite a profile change the ids.
   */
  public static final String WAITS_IN = "waits_in";

  /**
   * In a system name, it comes before the file's path and its origin where the class hides them.
   */
  public static final String SEPARATOR = " @ ";

  private PprofNotes() {}

  /** The file that a function is in, unless its system name says otherwise. */
  public static SourceFile fileOf(String className, String pathOnDisk) {
    String directories = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
    return new SourceFile(directories + new SourceFile(pathOnDisk, "").name(), "");
  }
}

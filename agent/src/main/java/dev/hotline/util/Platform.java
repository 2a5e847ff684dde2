package dev.hotline.util;

/** The operating system and the processor that a JVM runs on. */
public final class Platform {
  /** The systems that Hotline tells apart. */
  public enum Os {
    LINUX,
    MACOS,
    WINDOWS,
    OTHER
  }

  private final Os os;
  private final String processor;

  /** Takes the values of {@code os.name} and {@code os.arch}. */
  public Platform(String name, String arch) {
    this.os =
        name.equals("Linux")
            ? Os.LINUX
            : name.startsWith("Mac")
                ? Os.MACOS
                : name.startsWith("Windows") ? Os.WINDOWS : Os.OTHER;
    this.processor =
        arch.equals("amd64") || arch.equals("x86_64")
            ? "x64"
            : arch.equals("aarch64") ? "arm64" : arch;
  }

  /** This JVM's. */
  public static Platform current() {
    return new Platform(System.getProperty("os.name"), System.getProperty("os.arch"));
  }

  public Os os() {
    return os;
  }

  /** {@code x64}, {@code arm64}, or the JVM's own word for another. */
  public String processor() {
    return processor;
  }
}

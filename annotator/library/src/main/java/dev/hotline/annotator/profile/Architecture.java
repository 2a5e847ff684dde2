package dev.hotline.annotator.profile;

import java.util.Optional;

/** The kinds of processor whose machine code can be read. */
public enum Architecture {
  X86_64,
  ARM64;

  /** By the JVM's name for it. */
  static Optional<Architecture> named(String name) {
    return switch (name) {
      case "amd64", "x86_64" -> Optional.of(X86_64);
      case "aarch64", "arm64" -> Optional.of(ARM64);
      default -> Optional.empty();
    };
  }
}

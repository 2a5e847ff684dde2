package dev.hotline.cli.ide;

/** A file's content with our entries in it. */
final class Merged {
  private final byte[] bytes;
  private final boolean replacedAny;

  Merged(byte[] bytes, boolean replacedAny) {
    this.bytes = bytes;
    this.replacedAny = replacedAny;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Whether an earlier entry of ours, which the user may have edited, has been written anew. */
  boolean replacedAny() {
    return replacedAny;
  }
}

package dev.hotline.bench;

import java.io.IOException;
import java.nio.file.Path;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/** Reads the peers' recordings with jfr-converter, so that no code of ours shapes their answer. */
final class JfrStacks {
  private JfrStacks() {}

  /** Writes collapsed stacks with lines beside the recording, and returns their file. */
  static Path collapse(Path recording) throws IOException {
    Path collapsed = recording.resolveSibling(recording.getFileName() + ".collapsed");
    JfrToFlame.convert(
        recording.toString(), collapsed.toString(), new Arguments("-o", "collapsed", "--lines"));
    return collapsed;
  }
}

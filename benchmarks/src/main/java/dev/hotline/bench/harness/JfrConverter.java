package dev.hotline.bench.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/** Reads the peers' recordings with jfr-converter, so that no code of ours shapes their answer. */
public final class JfrConverter {
  private JfrConverter() {}

  /** Writes collapsed stacks with lines beside the recording, and returns their file. */
  public static Path collapse(Path recording) throws IOException {
    Path collapsed = recording.resolveSibling(recording.getFileName() + ".collapsed");
    JfrToFlame.convert(
        recording.toString(), collapsed.toString(), new Arguments("-o", "collapsed", "--lines"));
    return collapsed;
  }

  /** The same conversion as a user runs it, in a JVM of its own. */
  public static List<String> command(Path recording) {
    String jar = JfrToFlame.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Jdk.CURRENT.command(
        List.of("-jar", Path.of(URI.create(jar)).toString()),
        List.of("-o", "collapsed", "--lines", recording.toString(), "stacks.collapsed"));
  }
}

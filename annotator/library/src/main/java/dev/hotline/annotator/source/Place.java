package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Somewhere that source files may be. Its {@code toString} names it for the user. */
interface Place {
  int MAX_SOURCE_BYTES = 16 << 20;
  // A class file has no line past 65,535, and each line costs memory however short it is.
  int MAX_SOURCE_LINES = 1_000_000;

  /** The files that may be the one wanted. The finder checks their packages. */
  List<Candidate> candidates(SourceFile file) throws IOException;

  /** A file that has not been read yet. */
  interface Candidate {
    Source read() throws IOException;
  }

  static byte[] readWithinLimit(InputStream in, String location) throws IOException {
    byte[] content = in.readNBytes(MAX_SOURCE_BYTES + 1);
    if (content.length > MAX_SOURCE_BYTES) {
      throw new IOException(location + ": it is over the limit of 16 MB for a source file");
    }
    if (Source.countLines(content) > MAX_SOURCE_LINES) {
      throw new IOException(
          location + ": it is over the limit of 1,000,000 lines for a source file");
    }
    return content;
  }
}

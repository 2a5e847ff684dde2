package dev.hotline.format;

import dev.hotline.util.Platform;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Appends one recording to a profile file. Each block is one write to a file opened for appending,
 * so any number of JVMs can share the file.
 */
public final class ProfileWriter implements BlockSink, Closeable {
  // Room for nearly any class or piece of code, so that writing those leaves no garbage.
  private static final int KEPT_BYTES = 128 << 10;

  // A stream, because the application could close a channel by interrupting our thread.
  private final OutputStream out;
  private final long recording;
  private Encoder encoder = new Encoder();

  /**
   * Opens a file that {@link ProfileFile#create} made.
   *
   * @param recording an id that no other recording in the file has
   */
  public ProfileWriter(Path file, long recording) throws IOException {
    ProfileFile.prepareToAppend(file);
    // On Windows, a file that java.io has open cannot be deleted.
    this.out =
        Platform.current().os() == Platform.Os.WINDOWS
            ? Files.newOutputStream(file, StandardOpenOption.APPEND)
            : new FileOutputStream(file.toFile(), true);
    this.recording = recording;
  }

  @Override
  public synchronized void write(Block block) throws IOException {
    encoder.cutTo(Framing.HEADER_BYTES);
    try {
      block.encode(encoder);
      int size = encoder.size();
      if (size - Framing.HEADER_BYTES > Framing.MAX_PAYLOAD_BYTES) {
        throw new FormatException("a block of " + size + " bytes is too big to store");
      }
      Framing.frame(block.type().ordinal(), recording, encoder.array(), size);
      out.write(encoder.array(), 0, size);
    } finally {
      encoder = encoder.array().length > KEPT_BYTES ? new Encoder() : encoder;
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}

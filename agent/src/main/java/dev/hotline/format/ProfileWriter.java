package dev.hotline.format;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Appends one recording to a profile file. Each block is one write to a file opened for appending,
 * so any number of JVMs can share the file.
 */
public final class ProfileWriter implements BlockSink, Closeable {
  // A stream, because the application could close a channel by interrupting our thread.
  private final FileOutputStream out;
  private final long recording;

  /**
   * Opens a file that {@link ProfileFile#create} made.
   *
   * @param recording an id that no other recording in the file has
   */
  public ProfileWriter(Path file, long recording) throws IOException {
    if (!ProfileFile.isProfile(file)) {
      throw new FormatException(file + " is not a Hotline profile, so nothing can be added to it");
    }
    this.out = new FileOutputStream(file.toFile(), true);
    this.recording = recording;
  }

  @Override
  public void write(Block block) throws IOException {
    Encoder encoder = new Encoder();
    block.encode(encoder);
    byte[] payload = encoder.toByteArray();
    if (payload.length > Framing.MAX_PAYLOAD_BYTES) {
      throw new FormatException("a block of " + payload.length + " bytes is too big to store");
    }
    out.write(Framing.frame(block.type().ordinal(), recording, payload));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}

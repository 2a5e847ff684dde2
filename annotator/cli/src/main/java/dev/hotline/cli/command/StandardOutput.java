package dev.hotline.cli.command;

import dev.hotline.cli.system.OperatingSystem;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** This process's stdout, which tells a reader that has left from a write that has failed. */
public final class StandardOutput extends FileOutputStream {
  /** A reader such as {@code head} has seen all that it wants. */
  public static final class ReaderLeft extends IOException {
    public ReaderLeft() {}
  }

  public StandardOutput() {
    super(FileDescriptor.out);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      super.write(bytes, offset, length);
    } catch (IOException e) {
      throw OperatingSystem.current().isOfPipe(e) && refusesMore() ? new ReaderLeft() : e;
    }
  }

  /** A pipe that does not block fails a stream when it is full, but fails no channel. */
  private boolean refusesMore() {
    try {
      getChannel().write(ByteBuffer.wrap(new byte[] {'\n'}));
      return false;
    } catch (IOException e) {
      return true;
    }
  }
}

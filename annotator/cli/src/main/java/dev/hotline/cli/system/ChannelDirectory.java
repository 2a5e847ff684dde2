package dev.hotline.cli.system;

import dev.hotline.agent.AttachChannel;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The directory of a {@link AttachChannel}. While it exists, no other command attaches. Its files
 * are used through handles, which outlive the target and the agent's removing them.
 */
public abstract sealed class ChannelDirectory implements Closeable
    permits HandedDirectory, OwnDirectory {
  static final String PREFIX = "hotline-attach-";

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long ABANDONED_NANOS =
      AttachChannel.SILENCE_NANOS + TimeUnit.SECONDS.toNanos(1);

  final Map<String, SeekableByteChannel> files = new HashMap<>();

  interface Step {
    void take() throws IOException;
  }

  interface Sign {
    boolean shows() throws IOException;
  }

  /** Its path as the target sees it. */
  public abstract Path inTarget();

  /** Makes the directory, if need be after waiting for an earlier one to go. */
  static void claim(Step create, Step awaitRemoval) throws IOException {
    if (!succeeds(create)) {
      awaitRemoval.take();
      if (!succeeds(create)) {
        throw new IOException(AttachChannel.BUSY);
      }
    }
  }

  private static boolean succeeds(Step create) throws IOException {
    try {
      create.take();
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw new ExplainedException(
          Failures.describe(e) + "; give it a temporary directory that is writable", e);
    }
  }

  /** The agent of a command that was killed soon removes it. If none does, there is none. */
  static boolean isAbandoned(Sign stillThere, Sign heartbeat) throws IOException {
    for (long end = System.nanoTime() + ABANDONED_NANOS; System.nanoTime() - end < 0; ) {
      LockSupport.parkNanos(POLL_NANOS);
      if (!stillThere.shows()) {
        return false;
      } else if (heartbeat.shows()) {
        throw new IOException(AttachChannel.BUSY);
      }
    }
    return true;
  }

  IOException inTheWay() {
    return new ExplainedException(inTarget() + " is in the way; remove it");
  }

  public boolean holds(String file) {
    return files.containsKey(file);
  }

  public SeekableByteChannel file(String file) {
    return Objects.requireNonNull(files.get(file));
  }

  /** Writes a file from its start. */
  public void write(String file, byte[] bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    try {
      for (SeekableByteChannel out = file(file).position(0); buffer.hasRemaining(); ) {
        out.write(buffer);
      }
    } catch (IOException e) {
      throw new ExplainedException(
          inTarget() + ": " + Failures.describe(e) + "; make room there", e);
    }
  }

  void closeFiles() throws IOException {
    for (SeekableByteChannel file : files.values()) {
      file.close();
    }
  }
}

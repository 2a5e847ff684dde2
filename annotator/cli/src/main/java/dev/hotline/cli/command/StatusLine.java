package dev.hotline.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.api.ProgressListener;
import dev.hotline.util.Printable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Shows work on a terminal once it has taken a second, on one line that gives way to any output.
 */
public final class StatusLine implements ProgressListener {
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  // A line that wraps cannot be redrawn.
  private static final int MAX_WORK_LENGTH = 52;
  private static final String ERASE = "\r\033[K";

  private final OutputStream terminal;
  private final LongSupplier clock;
  private String work = "";
  private long done;
  private long total;
  private long startNanos;
  private boolean shown;

  public StatusLine(OutputStream terminal, LongSupplier clock) {
    this.terminal = terminal;
    this.clock = clock;
  }

  /** Redraws the line from now on, so that its seconds count during a long step too. */
  public void start() {
    Thread thread =
        new Thread(
            () -> {
              while (true) {
                LockSupport.parkNanos(REDRAW_NANOS);
                redraw();
              }
            },
            "status line");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public synchronized void at(String newWork, long newDone, long newTotal) {
    startNanos = work.isEmpty() ? clock.getAsLong() : startNanos;
    work = newWork;
    done = newDone;
    total = newTotal;
  }

  synchronized void redraw() {
    long nanos = clock.getAsLong() - startNanos;
    if (!work.isEmpty() && nanos >= QUIET_NANOS) {
      String text = Printable.of(work);
      if (text.length() > MAX_WORK_LENGTH) {
        text = text.substring(0, MAX_WORK_LENGTH - 3) + "...";
      }
      String share = total > 0 ? ", " + 100 * done / total + "%" : "";
      print(ERASE + "hotline: " + text + share + " (" + nanos / QUIET_NANOS + " s)");
      shown = true;
    }
  }

  /** Takes the line away until more work is reported. */
  public synchronized void clear() {
    if (shown) {
      print(ERASE);
    }
    shown = false;
    work = "";
  }

  private void print(String text) {
    try {
      terminal.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      work = ""; // The terminal is gone, and the result may still be wanted in a file.
    }
  }

  /** A stream that clears the line before it writes. */
  public OutputStream before(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(int value) throws IOException {
        clear();
        out.write(value);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        clear();
        out.write(bytes, offset, length);
      }
    };
  }
}

package dev.hotline.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.api.ProgressListener;
import dev.hotline.cli.system.Terminal;
import dev.hotline.util.Printable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Shows work on a terminal once it has taken a second, on one line that gives way to any output.
 */
public final class StatusLine implements ProgressListener {
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  // A line that wraps cannot be redrawn.
  private static final int MAX_WORK_LENGTH = 52;

  private final OutputStream terminal;
  private final LongSupplier clock;
  private String work = "";
  private long done;
  private long total;
  private long startNanos;
  private Terminal shownOn = Terminal.NONE;

  public StatusLine(OutputStream terminal, LongSupplier clock) {
    this.terminal = terminal;
    this.clock = clock;
  }

  /**
   * Redraws the line from now on, so that its seconds count during a long step too.
   *
   * @param kind is asked only when there is something to show
   */
  public void start(Supplier<Terminal> kind) {
    Thread thread =
        new Thread(
            () -> {
              while (!isDue()) {
                LockSupport.parkNanos(REDRAW_NANOS);
              }
              for (Terminal found = kind.get(); found.redrawsLine(); ) {
                redraw(found);
                LockSupport.parkNanos(REDRAW_NANOS);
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

  private synchronized boolean isDue() {
    return !work.isEmpty() && clock.getAsLong() - startNanos >= QUIET_NANOS;
  }

  synchronized void redraw(Terminal kind) {
    if (isDue()) {
      long nanos = clock.getAsLong() - startNanos;
      String text = Printable.of(work);
      if (text.length() > MAX_WORK_LENGTH) {
        text = text.substring(0, MAX_WORK_LENGTH - 3) + "...";
      }
      String share = total > 0 ? ", " + 100 * done / total + "%" : "";
      print(kind.replacing("hotline: " + text + share + " (" + nanos / QUIET_NANOS + " s)"));
      shownOn = kind;
    }
  }

  /** Takes the line away until more work is reported. */
  public synchronized void clear() {
    if (shownOn.redrawsLine()) {
      print(shownOn.replacing(""));
    }
    shownOn = Terminal.NONE;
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

package dev.hotline.agent.listener;

import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Empties the listener when a buffer is full or its samples are old, and sums them. */
public final class Organizer {
  private final SampleListener listener;
  private final Supplier<WindowBuilder> windows;
  private final WindowSink sink;
  private final long maxAgeNanos;
  private final AtomicBoolean flushAsked = new AtomicBoolean();
  private volatile boolean stopAsked;
  private volatile @Nullable Thread thread;

  public Organizer(
      SampleListener listener, Supplier<WindowBuilder> windows, WindowSink sink, long maxAgeNanos) {
    this.listener = listener;
    this.windows = windows;
    this.sink = sink;
    this.maxAgeNanos = maxAgeNanos;
  }

  /** Works on the calling thread until it has passed on all that came before {@link #stop}. */
  public void run() throws IOException {
    Thread self = Thread.currentThread();
    thread = self;
    listener.setOrganizer(self);
    long deadline = System.nanoTime() + maxAgeNanos;
    for (boolean last = false; !last; ) {
      last = stopAsked;
      long left = deadline - System.nanoTime();
      Batch batch = listener.batch();
      boolean all = flushAsked.getAndSet(false) || last || left <= 0 || batch != null;
      if (all || listener.hasFullBuffer()) {
        passOn(all, batch, last);
        deadline = all ? System.nanoTime() + maxAgeNanos : deadline;
      } else {
        Thread.interrupted(); // An interrupt from the application would make this a busy loop.
        LockSupport.parkNanos(left);
      }
    }
  }

  private void passOn(boolean all, @Nullable Batch batch, boolean last) throws IOException {
    try {
      WindowBuilder wholeStacks = windows.get();
      WindowBuilder topsOfStacks = windows.get();
      listener.drain(all, wholeStacks, topsOfStacks);
      Window whole = wholeStacks.build();
      Window tops = topsOfStacks.build();
      boolean batched = batch != null || !tops.sums().isEmpty();
      if (!batched || !whole.sums().isEmpty()) {
        sink.accept(whole, null, last && !batched);
      }
      if (batched) {
        sink.accept(tops, batch == null ? Batch.TO_COME : batch, last);
      }
    } finally {
      if (batch != null) {
        listener.releaseBatch();
      }
    }
  }

  /** Asks for a window now, however few its samples. */
  public void flush() {
    flushAsked.set(true);
    LockSupport.unpark(thread);
  }

  /** Says that {@link #run} has ended or will never start, so that no writer waits for room. */
  public void close() {
    listener.close();
  }

  public void stop() {
    stopAsked = true;
    LockSupport.unpark(thread);
  }
}

package dev.hotline.agent.listener;

import dev.hotline.format.Event;
import dev.hotline.format.SampleSink;
import dev.hotline.stack.Frame;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes samples from any number of threads, with no lock and no allocation. Two buffers alternate,
 * so that writers fill one while the organizer empties the other.
 */
public final class SampleListener {
  private static final long RETRY_NANOS = 500_000;

  private final SampleBuffer[] buffers;
  private final AtomicLongArray lost = new AtomicLongArray(Event.ALL.size());
  private volatile int current;
  private volatile @Nullable Thread organizer;
  private volatile @Nullable Batch batch;
  private volatile boolean closed;

  /** Makes a listener that wakes its organizer whenever {@code sampleSize} samples are complete. */
  public SampleListener(int sampleSize) {
    this.buffers = new SampleBuffer[] {new SampleBuffer(sampleSize), new SampleBuffer(sampleSize)};
  }

  /** One that nobody empties, and that keeps no writer waiting. */
  public static SampleListener closed() {
    SampleListener listener = new SampleListener(1);
    listener.close();
    return listener;
  }

  /** A {@link SampleSink} for a writer that cannot wait: with no room, its sample is lost. */
  public void offer(
      long nanos, Event event, String thread, Frame[] stack, long weight, long address) {
    if (!tryWrite(nanos, event, thread, stack, weight, address, false)) {
      addLost(event, 1);
    }
  }

  /** A {@link SampleSink} for a writer that drains a recording: it waits for room. */
  public void put(
      long nanos, Event event, String thread, Frame[] stack, long weight, long address) {
    write(nanos, event, thread, stack, weight, address, false);
  }

  /** The same for only the top of a stack, which the next {@link #end} has whole. */
  public void putTop(
      long nanos, Event event, String thread, Frame[] top, long weight, long address) {
    write(nanos, event, thread, top, weight, address, true);
  }

  private void write(
      long nanos,
      Event event,
      String thread,
      Frame[] stack,
      long weight,
      long address,
      boolean top) {
    while (!tryWrite(nanos, event, thread, stack, weight, address, top)) {
      if (closed) {
        addLost(event, 1);
        return;
      }
      Thread.interrupted(); // An interrupt from the application would make parking a busy loop.
      LockSupport.parkNanos(RETRY_NANOS);
    }
  }

  /**
   * Follows the samples that a writer has {@link #putTop} with the batch that has their whole
   * stacks, and waits until the organizer has passed it on. There can be only one such writer.
   */
  public void end(Batch ofThoseSamples) {
    batch = ofThoseSamples;
    LockSupport.unpark(organizer);
    synchronized (this) {
      while (batch != null && !closed) {
        try {
          wait();
        } catch (InterruptedException e) {
          // Only the application interrupts us, and it means its own threads.
        }
      }
    }
  }

  /** Counts samples that an engine dropped before they came here. */
  @SuppressWarnings("EnumOrdinal")
  public void addLost(Event event, long samples) {
    lost.addAndGet(event.ordinal(), samples);
  }

  @SuppressWarnings("EnumOrdinal")
  public long lost(Event event) {
    return lost.get(event.ordinal());
  }

  /** The samples that the organizer has taken out so far. Only its thread is told exactly. */
  public long drained(Event event) {
    return buffers[0].drained(event) + buffers[1].drained(event);
  }

  private boolean tryWrite(
      long nanos,
      Event event,
      String thread,
      Frame[] stack,
      long weight,
      long address,
      boolean top) {
    int first = current;
    for (int turn = 0; turn < buffers.length; turn++) {
      SampleBuffer buffer = buffers[first ^ turn];
      int slot = buffer.claim();
      if (slot != SampleBuffer.NO_ROOM) {
        if (turn != 0) {
          current = first ^ turn;
        }
        if (buffer.write(slot, nanos, event, thread, stack, weight, address, top)) {
          LockSupport.unpark(organizer);
        }
        return true;
      }
    }
    return false;
  }

  void setOrganizer(Thread thread) {
    organizer = thread;
  }

  @Nullable Batch batch() {
    return batch;
  }

  synchronized void releaseBatch() {
    batch = null;
    notifyAll();
  }

  boolean hasFullBuffer() {
    return buffers[0].isFull() || buffers[1].isFull();
  }

  /** Empties the buffers that are full, or all of them. Only the organizer may call this. */
  void drain(boolean all, SampleSink whole, SampleSink tops) {
    for (SampleBuffer buffer : buffers) {
      if (all || buffer.isFull()) {
        buffer.drain(whole, tops);
      }
    }
  }

  /** Says that nobody will make room again, so that no writer waits for it. */
  synchronized void close() {
    closed = true;
    notifyAll();
  }
}

package dev.hotline.cli;

import dev.hotline.api.ProgressListener;

/**
 * Collects between the steps of long work, so that memory follows what is live. Left alone, the JVM
 * grows its heap towards a quarter of the machine first, and no flag asks it not to short of a hard
 * limit.
 */
final class HeapTrimmer implements ProgressListener {
  private static final long LEAST_LIMIT_BYTES = 176 << 20;

  // A step leaves much garbage as it ends. Collecting that may take a tenth of the time at most.
  private static final int WORK_PER_COLLECTION = 10;

  private final ProgressListener next;
  private final Runtime runtime = Runtime.getRuntime();
  private long limitBytes = LEAST_LIMIT_BYTES;
  // Each collection puts this off, by a multiple of its own time.
  private long affordableAt = System.nanoTime();

  HeapTrimmer(ProgressListener next) {
    this.next = next;
  }

  @Override
  public void at(String work, long done, long total) {
    next.at(work, done, total);
    long now = System.nanoTime();
    boolean betweenSteps = done == total && now - affordableAt >= 0;
    if (used() > (betweenSteps ? LEAST_LIMIT_BYTES / 4 * 3 : limitBytes)) {
      runtime.gc();
      affordableAt += WORK_PER_COLLECTION * (System.nanoTime() - now);
      // The limit grows by a factor, so all the collections together take linear time.
      limitBytes = Math.max(LEAST_LIMIT_BYTES, used() / 4 * 5);
    }
  }

  private long used() {
    return runtime.totalMemory() - runtime.freeMemory();
  }
}

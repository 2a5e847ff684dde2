package dev.hotline.netbeans.view;

import dev.hotline.api.ProgressListener;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.netbeans.api.progress.ProgressHandle;

/** Shows how far the reading of a profile has come, and ends one that is no longer wanted. */
final class ReadingBar implements ProgressListener {
  private static final int STEPS = 100;
  private static final int UNKNOWN = -1;

  private final ProgressHandle bar;
  private final BooleanSupplier isWanted;
  private String shownWork = "";
  private int shownStep = UNKNOWN;

  ReadingBar(ProgressHandle bar, BooleanSupplier isWanted) {
    this.bar = bar;
    this.isWanted = isWanted;
  }

  @Override
  public void at(String work, long done, long total) {
    if (!isWanted.getAsBoolean()) {
      throw new CancellationException();
    }
    int step = total > 0 ? (int) Math.min(STEPS, STEPS * done / total) : UNKNOWN;
    // The bar takes no step back, unless it begins anew.
    if (!work.equals(shownWork) || step < shownStep || (shownStep == UNKNOWN && step >= 0)) {
      bar.switchToIndeterminate();
      bar.progress(work);
      if (step != UNKNOWN) {
        bar.switchToDeterminate(STEPS);
      }
    }
    if (step != UNKNOWN && step != shownStep) {
      bar.progress(step);
    }
    shownWork = work;
    shownStep = step;
  }
}

package dev.hotline.annotator.tally;

import java.util.Locale;

/** Whether the live bytes of a line kept growing until the recording's end. */
public enum Growth {
  GROWING,
  /** It has filled, or what it adds takes the place of what it made before. */
  STEADY,
  /** The samples are too few, or fit both. */
  UNKNOWN,
  /** Its objects may be garbage. */
  UNCONFIRMED;

  // Where so many are due, it is seldom chance that none comes.
  private static final double MISSED = 4;
  private static final double FEWEST_LATE = 6;
  private static final double FEWEST_TO_COMPARE = 24;

  /**
   * A leak keeps what each quarter made. A cache that has filled keeps nothing new, and one that
   * evicts keeps nothing old. So does a leak that began late, but it has lost no old objects.
   *
   * @param kept the live samples from each quarter
   * @param replacing whether the last quarter's objects are from places that have lost old ones
   */
  static Growth of(double[] kept, boolean replacing) {
    double early = kept[0] + kept[1];
    double late = kept[2] + kept[3];
    double due = (kept[1] + kept[2]) / 2;
    if (kept[3] == 0) {
      return (kept[2] == 0 && early >= MISSED) || due >= MISSED ? STEADY : UNKNOWN;
    } else if (due >= FEWEST_TO_COMPARE && kept[3] < due / 5) {
      return STEADY;
    } else if (kept[1] + late < FEWEST_LATE) {
      return early >= FEWEST_TO_COMPARE ? STEADY : UNKNOWN;
    } else if (!replacing) {
      return GROWING;
    } else if (early < late / 3) {
      return STEADY;
    }
    // Its garbage may only have waited long for a collection. Then old age has cost it nothing.
    boolean even = kept[1] >= 0.6 * kept[3] && early >= 0.7 * late && kept[0] <= 2 * kept[3];
    return even && early + late >= FEWEST_TO_COMPARE ? GROWING : UNKNOWN;
  }

  /** As the JSON has it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}

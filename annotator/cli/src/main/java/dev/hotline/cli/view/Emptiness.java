package dev.hotline.cli.view;

import dev.hotline.format.Event;

/** Says why a recording has no sample. For allocation and locks, that may be the good news. */
public final class Emptiness {
  private Emptiness() {}

  /** The same, with a remark after the cause. */
  public static String why(Event event, String ofTime, String remark) {
    String text = why(event, ofTime);
    return text.substring(0, text.indexOf(';')) + remark + text.substring(text.indexOf(';'));
  }

  /** The cause and the remedy, which the caller has for CPU and wall time. */
  public static String why(Event event, String ofTime) {
    return switch (event) {
      case CPU, WALL -> ofTime;
      case ALLOC ->
          "the program allocated too little to be sampled; record for longer, or with --event alloc:16k";
      case LOCK -> "no wait for a lock was recorded; --event wall shows other waiting";
    };
  }
}

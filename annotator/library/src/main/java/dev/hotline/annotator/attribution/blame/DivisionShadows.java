package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives a division the time of the look-up that it makes the index for, as in {@code slots[i % n]}.
 * While that is checked and loaded, the divider is at work on the next index, and so the loop would
 * be no faster without it. A load that misses the cache takes far longer, and keeps the rest.
 */
record DivisionShadows(Steps steps, Stalls stalls) {
  private static final int REACH = 6;
  private static final int LONGEST = 3;

  /** The instructions that caused this one's time, by their parts of it. */
  List<Share> over(int index) {
    for (int at = index - 1; at >= Math.max(0, index - REACH); at--) {
      int division = at;
      if (steps.op(division) == Op.DIVIDE && looksUp(index, division)) {
        double shadow =
            IntStream.range(division + 1, Math.min(steps.code().size(), division + REACH + 1))
                .filter(user -> looksUp(user, division))
                .mapToDouble(stalls::at)
                .sum();
        double part = Math.min(1, LONGEST * timeOf(division) / shadow);
        if (part > 0) {
          return List.of(new Share(division, part), new Share(index, 1 - part));
        }
      }
    }
    return List.of(new Share(index, 1));
  }

  /** A remainder may be a sequence that begins with the division. */
  private double timeOf(int division) {
    MachineCode code = steps.code();
    return IntStream.rangeClosed(Math.max(0, division - REACH), division)
        .filter(at -> code.leader(at) == division && code.op(at) == Op.DIVIDE)
        .mapToDouble(stalls::at)
        .sum();
  }

  private boolean looksUp(int index, int division) {
    MachineCode code = steps.code();
    int user = code.op(index) == Op.BRANCH_BOUND ? index - 1 : index;
    boolean checks = user + 1 < code.size() && code.op(user + 1) == Op.BRANCH_BOUND;
    return (checks || code.op(user) == Op.LOAD_ELEMENT)
        && steps.values().makers(user).anyMatch(maker -> maker == division);
  }
}

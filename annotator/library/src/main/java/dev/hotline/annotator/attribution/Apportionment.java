package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.blame.Share;
import java.util.List;

/**
 * Deals whole samples out among the instructions that may have taken their time. What rounding owes
 * an instruction is carried over, so that many stacks of one sample each are dealt fairly too.
 */
final class Apportionment {
  private final List<Share> shares;
  private final double total;
  private final double[] owed;

  Apportionment(List<Share> shares) {
    this.shares = shares;
    this.total = Share.total(shares);
    this.owed = new double[shares.size()];
  }

  List<Share> shares() {
    return shares;
  }

  /** A count for each share. They add up to {@code count}. */
  long[] deal(long count) {
    long[] counts = new long[owed.length];
    long left = count;
    for (int i = 0; i < owed.length; i++) {
      owed[i] += (double) count * shares.get(i).likelihood() / total;
      counts[i] = Math.min(left, (long) Math.max(0, owed[i]));
      owed[i] -= (double) counts[i];
      left -= counts[i];
    }
    for (; left > 0; left--) {
      int most = 0;
      for (int i = 1; i < owed.length; i++) {
        most = owed[i] > owed[most] ? i : most;
      }
      counts[most]++;
      owed[most]--;
    }
    return counts;
  }
}

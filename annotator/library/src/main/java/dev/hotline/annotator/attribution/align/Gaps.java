package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.NearbySites;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts the distance between two different sites into a column of {@link FeatureTable#ORDER}. */
final class Gaps {
  static final int FAR = 1;
  static final List<Integer> LEAST = List.of(0, 1, 2, 3, 5, 8, 13, 21, 36);

  private static final int AHEAD = 4;
  private static final int BEHIND = AHEAD + LEAST.size();
  private static final int[] BUCKETS =
      IntStream.range(0, NearbySites.FAR)
          .map(distance -> (int) LEAST.stream().filter(least -> least <= distance).count() - 1)
          .toArray();

  private Gaps() {}

  /** For a row of like operations, only the sites that are like the second count as distance. */
  static int inRow(BytecodeSite first, BytecodeSite second) {
    int distance = first.ahead().distance(second);
    int skipped = 0;
    for (BytecodeSite site : first.ahead().sites()) {
      boolean alike =
          site.action() == second.action()
              && site.target().mayBeVolatile() == second.target().mayBeVolatile();
      skipped += alike && first.ahead().distance(site) < distance ? 1 : 0;
    }
    return distance == NearbySites.FAR
        ? FAR
        : AHEAD + BUCKETS[Math.min(skipped, NearbySites.FAR - 1)];
  }

  /**
   * In a loop each site lies both ahead of the other and behind it, and the shorter way counts.
   *
   * @param fromFirst whether to measure from the first site, which saves a search if it is often
   *     used
   * @param inOrder whether the way ahead counts wherever there is one
   */
  static int between(BytecodeSite first, BytecodeSite second, boolean fromFirst, boolean inOrder) {
    int ahead = fromFirst ? first.ahead().distance(second) : second.behind().distance(first);
    if (ahead == 0 || (inOrder && ahead < NearbySites.FAR)) {
      return AHEAD + BUCKETS[ahead];
    }
    int behind = fromFirst ? first.behind().distance(second) : second.ahead().distance(first);
    if (behind < ahead) {
      return BEHIND + BUCKETS[behind];
    }
    return ahead < NearbySites.FAR ? AHEAD + BUCKETS[ahead] : FAR;
  }
}

package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.blame.QuickPaths.Span;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes time off the counter of a loop that waits for a chain of slow instructions. The counter's
 * few instructions ran long before, and retire while the chain's next link is at work. Intel's
 * processors take interrupts there, though the loop would be no faster without them.
 */
final class CounterSkid {
  // Fewer samples at an address do not show a stall.
  private static final int LEAST_STALL = 10;

  private final BitSet stalls = new BitSet();
  private final MachineCode code;
  private final QuickPaths paths;
  private final Skid skid;
  private final long[] samples;

  /** Takes the samples at each instruction's address, which tell the instructions that stall. */
  CounterSkid(Steps steps, Skid skid, long[] samples) {
    this.code = steps.code();
    this.paths = new QuickPaths(code, steps.flow(), steps.values());
    this.skid = skid;
    this.samples = samples;
    for (int at = 0; at < samples.length; at++) {
      if (samples[at] >= LEAST_STALL) {
        stalls.set(at);
      }
    }
  }

  /** The instructions that were at work when this one retired, just before the sampled address. */
  List<Share> over(int index, int sampled) {
    List<Share> itself = List.of(new Share(index, 1));
    if (stalls.isEmpty() || !paths.isQuick(index)) {
      return itself;
    }
    Span loop = paths.loopAround(index);
    // The time on the way out is that of a mispredicted branch.
    if (!loop.has(sampled) || !loop.has(stalls.nextSetBit(loop.first()))) {
      return itself;
    }
    List<Integer> behind = paths.behind(index, loop);
    List<Integer> ahead = paths.ahead(index, loop);
    List<Share> previous = links(behind);
    List<Share> next = links(ahead);
    List<Integer> awaited = previous.stream().map(Share::index).toList();
    double stalled = Share.total(previous);
    double between =
        Stream.concat(behind.stream().filter(paths::isQuick), ahead.stream())
                .distinct()
                .mapToDouble(at -> (double) samples[at])
                .sum()
            - stalled;
    // What takes longer than the links around it is not hidden by them.
    if (next.isEmpty()
        || (double) samples[sampled] > stalled
        || between > stalled + Share.total(next)
        || !paths.onlyCounts(index, loop)
        || !next.stream().allMatch(link -> paths.waitsFor(link.index(), awaited, loop))) {
      return itself;
    }
    // With a share of nothing, it still shows that the line is inferred.
    next.add(new Share(index, 0));
    return next;
  }

  /** The slow ones of some instructions, each with the samples that it caused. */
  private List<Share> links(List<Integer> instructions) {
    List<Share> found = new ArrayList<>();
    for (int index : instructions) {
      int after = index + 1;
      if (paths.isQuick(index) || code.op(index) == Op.POLL || after == samples.length) {
        continue;
      }
      List<Share> culprits = skid.culprits(after);
      for (Share share : culprits) {
        if (share.index() == index && samples[after] > 0) {
          double part = share.likelihood() / Share.total(culprits);
          found.add(new Share(index, part * (double) samples[after]));
        }
      }
    }
    return found;
  }
}

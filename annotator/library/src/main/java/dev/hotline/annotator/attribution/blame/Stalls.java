package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The samples that each instruction caused. Loads and branches are so common that they gather
 * samples even where none misses or is mispredicted. The computation around them takes a fixed
 * time, and so is the clock that tells.
 */
public final class Stalls {
  private static final int REACH = 8;

  // Even a load that hits the cache takes several cycles, and a miss takes longer than a wrong
  // guess.
  private static final double LOAD_TIMES = 4;
  private static final double BRANCH_TIMES = 1.5;

  // This part of a miss is sampled late, on the instructions that use what it loaded.
  private static final double TAIL = 0.15;

  // Neighbours that were never sampled still took some time.
  private static final int UNSEEN = 2;

  private final MachineCode code;
  private final double[] caused;

  /** Takes the samples at each instruction's address, and who caused those at an address. */
  public Stalls(MachineCode code, long[] samples, IntFunction<List<Share>> culprits) {
    this.code = code;
    this.caused = new double[samples.length];
    for (int index = 0; index < samples.length; index++) {
      if (samples[index] > 0) {
        List<Share> shares = culprits.apply(index);
        double all = Share.total(shares);
        for (Share share : shares) {
          caused[share.index()] += (double) samples[index] * share.likelihood() / all;
        }
      }
    }
  }

  double at(int index) {
    return caused[index];
  }

  /**
   * Whether a load, a store or a branch takes clearly longer than all the computation around it. A
   * load must also outlast the branches, since any load stalls after a wrong guess.
   */
  public boolean standsOut(int index) {
    boolean branches = isBranch(index);
    double computing = 0;
    double loading = 0;
    for (int at = Math.max(0, index - REACH); at <= index + REACH && at < caused.length; at++) {
      if (code.insn(at).access().isInHeap()) {
        loading += caused[at];
      } else if (!branches || !isBranch(at)) {
        computing += caused[at];
      }
    }
    // The tails count against a branch, which may be one, and not against a load.
    double tails = TAIL * loading;
    return branches
        ? caused[index] >= BRANCH_TIMES * (UNSEEN + Math.max(computing, tails))
        : caused[index] >= LOAD_TIMES * (UNSEEN + Math.max(0, computing - tails));
  }

  private boolean isBranch(int index) {
    return code.op(index).isBranch() || code.op(index) == Op.SWITCH;
  }
}

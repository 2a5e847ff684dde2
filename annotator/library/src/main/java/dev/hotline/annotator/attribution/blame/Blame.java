package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Leads from each sampled address of one piece of code to the instructions that took the time. */
public final class Blame {
  private final Map<Integer, List<Share>> stalled = new HashMap<>();
  private final MachineCode code;
  private final Mispredictions mispredictions;
  private final @Nullable CounterSkid counterSkid;
  private final OverlappedDivisions overlap;
  private final DivisionShadows shadows;
  private final MultiplySkid products;

  /** Takes the samples at each instruction's address, and whether {@link CounterSkid} applies. */
  public Blame(Steps steps, long[] samples, boolean skidsOntoCounters) {
    Skid skid = new Skid(steps, samples);
    Stalls stalls =
        new Stalls(steps.code(), samples, at -> stalled.computeIfAbsent(at, skid::culprits));
    this.code = steps.code();
    this.shadows = new DivisionShadows(steps, stalls);
    this.mispredictions = new Mispredictions(steps, stalls);
    this.counterSkid = skidsOntoCounters ? new CounterSkid(steps, skid, samples) : null;
    this.overlap = new OverlappedDivisions(steps);
    this.products = new MultiplySkid(steps);
  }

  /** For the samples at an instruction's address. The shares sum to 1. */
  public List<Share> culprits(int sampled) {
    List<Share> shares = stalled.getOrDefault(sampled, List.of(new Share(sampled, 1)));
    if (counterSkid != null) {
      shares = Share.divide(shares, at -> counterSkid.over(at, sampled));
    }
    shares = Share.divide(Share.divide(shares, mispredictions::behind), shadows::over);
    shares = Share.divide(Share.divide(shares, overlap::around), products::around);
    return shares.stream()
        .map(it -> new Share(code.mainPart(it.index()), it.likelihood()))
        .toList();
  }
}

package dev.hotline.annotator.attribution.blame;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** An instruction that may have taken a sample's time, and how likely that is, on any scale. */
public record Share(int index, double likelihood) {
  /** Divides each share among the instructions that a function gives for its own. They sum to 1. */
  static List<Share> divide(List<Share> shares, IntFunction<List<Share>> among) {
    List<Share> divided = new ArrayList<>();
    double all = total(shares);
    for (Share share : shares) {
      List<Share> parts = among.apply(share.index);
      double scale = share.likelihood / all / total(parts);
      for (Share part : parts) {
        divided.add(new Share(part.index, scale * part.likelihood));
      }
    }
    return divided;
  }

  public static double total(List<Share> shares) {
    double total = 0;
    for (Share share : shares) {
      total += share.likelihood;
    }
    return total;
  }
}

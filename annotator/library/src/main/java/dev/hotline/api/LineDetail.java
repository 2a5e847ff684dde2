package dev.hotline.api;

import java.util.List;
import java.util.Optional;

/**
 * What an editor shows when asked about one line. Each list is heaviest first.
 *
 * @param inlining a sentence for each call on the line, as {@code Edge.x: inlined, C2}
 * @param advice what usually helps against its leading cause
 */
public record LineDetail(
    List<Link> callers, List<Link> callees, List<String> inlining, Optional<String> advice) {
  /**
   * The other end of a call.
   *
   * @param name as {@code Shop.price}
   * @param spot a caller's line, or a callee's hottest; empty for a stub or a native function
   * @param percent the share of the samples in which the call is on the stack
   */
  public record Link(String name, Optional<Spot> spot, double percent) {}
}

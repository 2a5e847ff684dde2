package dev.hotline.api;

/**
 * A sampled method.
 *
 * @param spot its declaration, or the first line of a lambda
 * @param name as {@code Shop.price}
 * @param signature as {@code long com.acme.Shop.price(int)}, which tells it from all others there
 * @param percent the share of its own lines
 * @param totalPercent the share of the samples with it anywhere on their stacks
 * @param matters whether that total deserves to be shown unasked
 * @param outdated whether one of its sampled lines was edited or deleted
 */
public record MethodFigure(
    Spot spot,
    String name,
    String signature,
    double percent,
    double totalPercent,
    boolean matters,
    boolean outdated) {
  /** What {@link FileFigures#method} finds it by, also in a later profile. */
  public String key() {
    return spot.file() + "\n" + spot.version() + "\n" + signature;
  }

  /**
   * A call between two methods.
   *
   * @param other the caller or the callee, whichever was asked for
   * @param from the caller's line
   * @param percent the share of the samples in which the call is on the stack
   */
  public record Arc(MethodFigure other, Spot from, double percent) {}
}

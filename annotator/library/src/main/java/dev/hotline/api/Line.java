package dev.hotline.api;

/**
 * A sampled line of source. Weights are in the {@linkplain Analysis#unit unit} of its analysis.
 *
 * @param file the package's directories and the file's name, as {@code com/acme/Shop.java}
 * @param version what tells it from other versions of the file in one profile, or an empty string
 * @param number 0 for the samples of the file that have no line
 * @param method the hottest of those with code on the line, as {@code com.acme.Shop.price}
 * @param self the weight of the samples that were on the line itself
 * @param total that of the samples with the line anywhere on their stacks
 * @param percent its self among all samples
 * @param errorPoints half the width of that percentage's 95% interval
 */
public record Line(
    String file,
    String version,
    int number,
    String method,
    long self,
    long total,
    double percent,
    double errorPoints) {
  /**
   * The other end of a line's call.
   *
   * @param file empty for a stub or a native function
   * @param number a caller's line; for a callee, that on which most of this call's weight is
   * @param weight that of the samples in which the call is on the stack
   */
  public record Call(String method, String file, int number, long weight) {}
}

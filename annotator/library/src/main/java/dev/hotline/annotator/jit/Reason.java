package dev.hotline.annotator.jit;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Why the JIT did something.
 *
 * @param text in HotSpot's words, or empty where it was not recorded
 * @param meaning in plain words, or empty for a reason that is not known here
 */
public record Reason(String text, String meaning, Optional<Limit> limit) {
  static final Reason UNRECORDED = new Reason("", "", Optional.empty());

  /**
   * A flag of the JVM that decides.
   *
   * @param value the one that it had in that JVM
   * @param calleeBytes the length of the callee's bytecode, if the flag limits that and it is known
   */
  public record Limit(String flag, BigDecimal value, OptionalInt calleeBytes) {
    @Override
    public String toString() {
      String size = calleeBytes.isPresent() ? calleeBytes.getAsInt() + " bytes, " : "";
      return size + flag + "=" + value.toPlainString();
    }
  }

  /** The meaning and the limit, or an empty string. */
  public String explanation() {
    return meaning + limit.map(it -> " (" + it + ")").orElse("");
  }

  /** HotSpot's words in quotes and then the explanation, as far as each is known. */
  @Override
  public String toString() {
    String quoted = text.isEmpty() ? "" : '"' + text + '"';
    return quoted + (quoted.isEmpty() || meaning.isEmpty() ? "" : ": ") + explanation();
  }
}

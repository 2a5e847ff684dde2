package dev.hotline.annotator.diff;

import dev.hotline.annotator.diagnostic.Diagnostic;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * All that one diff has compared.
 *
 * @param parts one comparison, or one for each benchmark with the worst first
 * @param unmatched about the benchmarks that were not compared
 * @param gatePercent the most that the whole or a line may add, if there is a gate
 */
public record Findings(
    List<Comparison> parts, List<Diagnostic> unmatched, OptionalDouble gatePercent) {
  public boolean fails() {
    return parts.stream().anyMatch(this::fails);
  }

  public boolean fails(Comparison part) {
    return exceeds(part.worst());
  }

  /** Whether the gate fails for adding this share of the whole. */
  public boolean exceeds(double share) {
    return gatePercent.isPresent() && 100 * share > gatePercent.getAsDouble();
  }

  public List<Diagnostic> diagnostics() {
    return Stream.concat(
            unmatched.stream(), parts.stream().flatMap(it -> it.diagnostics().stream()))
        .distinct()
        .toList();
  }
}

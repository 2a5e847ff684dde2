package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.CompiledCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The samples of one line, by kind of cost and by instruction.
 *
 * @param instructions hottest first
 */
public record LineTally(Causes why, List<Instruction> instructions) {
  /**
   * A sampled instruction.
   *
   * @param site where it is in the source, which may be in a callee
   */
  public record Instruction(int recording, CompiledCode code, long address, Site site, long self) {
    private Instruction plus(Instruction more) {
      return new Instruction(recording, code, address, site, self + more.self);
    }
  }

  private record Address(int recording, long code, long address) {}

  public static LineTally of(Charges charges, SourceFile file, int line) {
    Causes why = new Causes();
    Map<Address, Instruction> instructions = new LinkedHashMap<>();
    for (Sample sample : charges.profile().samples()) {
      Site site = charges.chargedSite(sample);
      if (site != null && site.line() == line && site.file().equals(file)) {
        why.add(sample, charges.profile());
        CompiledCode code = charges.profile().readableCodeOf(sample);
        if (code != null) {
          instructions.merge(
              new Address(sample.recording(), sample.code(), sample.address()),
              new Instruction(
                  sample.recording(),
                  code,
                  sample.address(),
                  charges.innermostSite(sample).orElse(site),
                  sample.weight()),
              Instruction::plus);
        }
      }
    }
    return new LineTally(
        why,
        instructions.values().stream()
            .sorted(comparingLong(Instruction::self).reversed())
            .toList());
  }
}

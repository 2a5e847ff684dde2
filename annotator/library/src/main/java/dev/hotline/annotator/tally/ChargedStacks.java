package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A profile summed by stack, each ending at the frame that has its self. A tool that gives self to
 * the last frame then agrees with our reports line by line.
 */
public final class ChargedStacks {
  private final Overview overview;
  private final Sites sites;
  private final List<Row> rows;

  /**
   * The samples of one stack.
   *
   * @param stack empty for samples that are on no line
   * @param waitStack for a wait, the stack in which it ended, which may go on past {@code stack};
   *     for other samples, {@code stack} again
   * @param beyond what the last frame had called, if anything; for an empty stack, the name of the
   *     report's row
   * @param nanos the time that the weight comes to, or 0 where that is unknown or it is no time
   */
  public record Row(int stack, int waitStack, String beyond, long count, long weight, long nanos) {
    private Row plus(Row more) {
      return new Row(
          stack, waitStack, beyond, count + more.count, weight + more.weight, nanos + more.nanos);
    }
  }

  private record Key(int stack, int waitStack, String beyond) {}

  public ChargedStacks(Charges charges) {
    Profile profile = charges.profile();
    this.sites = charges.sites();
    this.overview = charges.overview();

    long[] nanosEach =
        profile.recordings().stream()
            .mapToLong(
                recording ->
                    switch (profile.unit()) {
                      case SAMPLES -> recording.nanosPerSample();
                      case NANOSECONDS -> 1;
                      case BYTES -> 0;
                    })
            .toArray();
    Map<Key, Row> sums = new LinkedHashMap<>();
    for (Sample sample : profile.samples()) {
      String other = charges.otherRow(sample);
      if (!Charges.FILTERED_OUT.equals(other)) {
        int stack = charges.chargedStack(sample);
        String beyond =
            other != null && stack == StackTree.EMPTY
                ? other
                : calleeOf(stack, charges.stackOf(sample));
        int waitStack =
            stack != StackTree.EMPTY && profile.isWait(sample) ? charges.shownStack(sample) : stack;
        long nanos = sample.weight() * nanosEach[sample.recording()];
        sums.merge(
            new Key(stack, waitStack, beyond),
            new Row(stack, waitStack, beyond, sample.count(), sample.weight(), nanos),
            Row::plus);
      }
    }
    this.rows = List.copyOf(sums.values());
  }

  private String calleeOf(int charged, int whole) {
    int callee = whole;
    while (callee != charged && stacks().caller(callee) != charged) {
      callee = stacks().caller(callee);
    }
    return callee == charged ? "" : methodOf(stacks().frameId(callee)).qualifiedName();
  }

  public Overview overview() {
    return overview;
  }

  public StackTree stacks() {
    return sites.stacks();
  }

  public List<Row> rows() {
    return rows;
  }

  /** None for a stub, native code or a hidden class. */
  public Optional<Site> siteOf(int frameId) {
    return Optional.ofNullable(sites.of(frameId));
  }

  /** A frame's method, under a name that is the same in every run. */
  public Method methodOf(int frameId) {
    Method method = stacks().frames().get(frameId).method();
    return new Method(
        HiddenClasses.plain(method.className()),
        siteOf(frameId).map(site -> site.file().versioned(method.name())).orElse(method.name()),
        method.descriptor());
  }
}

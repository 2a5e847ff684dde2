package dev.hotline.annotator.profile;

import dev.hotline.format.Sum;
import dev.hotline.stack.ThreadRole;

/**
 * All the samples of a recording that were taken at one place.
 *
 * @param recording an index into the profile's recordings
 * @param stack a stack of the profile's tree
 * @param code the id of the compiled code that was running, or {@code Sum.NONE}
 * @param address the interrupted instruction, or once placed the one that took the time, or {@code
 *     Sum.NONE}
 * @param weight in the profile's unit
 */
public record Sample(
    int recording,
    ThreadRole role,
    int stack,
    long code,
    long address,
    long count,
    long weight,
    Placement placement,
    CostKind kind,
    When when) {
  /** One whose kind of cost is not known yet, and whose times are not kept. */
  public Sample(
      int recording,
      ThreadRole role,
      int stack,
      long code,
      long address,
      long count,
      long weight,
      Placement placement) {
    this(
        recording,
        role,
        stack,
        code,
        address,
        count,
        weight,
        placement,
        CostKind.OTHER,
        When.UNKNOWN);
  }

  public Sample at(int newStack) {
    return new Sample(
        recording, role, newStack, code, address, count, weight, placement, kind, when);
  }

  /** This sample, as one of another recording. */
  public Sample of(int newRecording) {
    return new Sample(
        newRecording, role, stack, code, address, count, weight, placement, kind, when);
  }

  public Sample times(long scale) {
    long scaled = Math.multiplyExact(weight, scale);
    return new Sample(
        recording, role, stack, code, address, count, scaled, placement, kind, when.times(scale));
  }

  /** For a sample that its code does not explain. A coarse one stays so. */
  public Sample withoutCode() {
    long mark = Sum.isCoarse(code) ? Sum.COARSE : Sum.NONE;
    return code == mark
        ? this
        : new Sample(recording, role, stack, mark, Sum.NONE, count, weight, placement, kind, when);
  }

  public Sample placed(Placement how) {
    return new Sample(recording, role, stack, code, address, count, weight, how, kind, when);
  }

  public Sample costing(CostKind what) {
    return new Sample(recording, role, stack, code, address, count, weight, placement, what, when);
  }

  /** What was taken from a slice on, which is all of it where its times are not kept. */
  Sample since(int slice) {
    if (when.size() == 0 || weight == 0) {
      return this;
    }
    When later = when.since(slice);
    long fewer = (long) Math.ceil((double) count * (double) later.weight() / (double) weight);
    return new Sample(
        recording, role, stack, code, address, fewer, later.weight(), placement, kind, later);
  }

  public Sample taken(When times) {
    return new Sample(recording, role, stack, code, address, count, weight, placement, kind, times);
  }
}

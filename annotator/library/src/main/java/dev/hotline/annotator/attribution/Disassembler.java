package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.align.Label;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.ObservedCalls;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.CompiledCode;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives the hot regions of compiled code as text, each instruction with its inline path. */
public final class Disassembler {
  private static final int CONTEXT = 6;

  private final List<Nmethod.Reader> readers;
  private final boolean raw;

  /**
   * One instruction.
   *
   * @param path from the compiled method inwards; empty where even the JVM has no answer
   * @param callee the method or the stub that it calls or jumps to, or an empty string
   */
  public record Line(
      long address, String text, List<Frame> path, Placement placement, String callee) {}

  /** With {@code raw}, every path is the JVM's. */
  public Disassembler(Profile profile, boolean raw) {
    ObservedCalls calls = new ObservedCalls(profile.stacks());
    this.readers =
        profile.recordings().stream()
            .map(recording -> Nmethod.Reader.of(recording, calls))
            .toList();
    this.raw = raw;
  }

  /** The runs of instructions around some addresses. There are none if the code does not decode. */
  public List<List<Line>> regions(int recording, CompiledCode code, Set<Long> addresses) {
    List<List<Line>> regions = new ArrayList<>();
    Optional<Nmethod> decoded = readers.get(recording).read(code);
    if (decoded.isEmpty()) {
      return regions;
    }
    Nmethod nmethod = decoded.get();
    BitSet shown = new BitSet();
    addresses.stream()
        .mapToInt(nmethod::indexAt)
        .filter(index -> index != MachineCode.NONE)
        .forEach(
            index ->
                shown.set(
                    Math.max(0, index - CONTEXT),
                    Math.min(nmethod.code().size(), index + CONTEXT + 1)));
    for (int start = shown.nextSetBit(0); start >= 0; ) {
      int end = shown.nextClearBit(start);
      List<Line> region = new ArrayList<>();
      for (int index = start; index < end; index = nmethod.code().after(index)) {
        region.add(line(nmethod, index));
      }
      regions.add(region);
      start = shown.nextSetBit(end);
    }
    return regions;
  }

  private Line line(Nmethod nmethod, int index) {
    MachineCode code = nmethod.code();
    Optional<Label> label = nmethod.labelOf(index);
    Optional<BytecodeSite> shown =
        raw
            ? nmethod.jvmAnswer(index)
            : label.map(Label::site).or(() -> nmethod.jvmAnswer(code.after(index)));
    String callee = code.insn(index).callee();
    // The copy was made before the call was linked, so the bytecode says more than the address.
    if (code.op(index) == Op.CALL || (code.op(index).isCall() && callee.isEmpty())) {
      callee = label.flatMap(l -> l.site().named()).map(Method::qualifiedName).orElse(callee);
    }
    return new Line(
        nmethod.addressOf(index),
        nmethod.text(index),
        shown.map(site -> site.frames(FrameKind.JAVA)).orElse(List.of()),
        raw || label.isEmpty()
            ? Placement.JVM
            : label.get().isSure() ? Placement.EXACT : Placement.INFERRED,
        callee);
  }
}

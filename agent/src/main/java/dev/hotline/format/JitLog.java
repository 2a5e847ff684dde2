package dev.hotline.format;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.util.Numbering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the JIT has done since the last such block. */
public final class JitLog extends Block {
  private final Map<String, Double> limits = new HashMap<>();
  private final List<Compilation> compilations;
  private final List<InlineDecision> decisions;
  private final List<Deoptimization> deoptimizations;

  public JitLog(
      Map<String, ? extends Number> limits,
      List<Compilation> compilations,
      List<InlineDecision> decisions,
      List<Deoptimization> deoptimizations) {
    limits.forEach((name, value) -> this.limits.put(name, value.doubleValue()));
    this.compilations = List.copyOf(compilations);
    this.decisions = List.copyOf(decisions);
    this.deoptimizations = List.copyOf(deoptimizations);
  }

  /** The values of the JVM's flags that limit inlining, by name. */
  public Map<String, Double> limits() {
    return Map.copyOf(limits);
  }

  public List<Compilation> compilations() {
    return compilations;
  }

  /** In the order in which they were made. */
  public List<InlineDecision> decisions() {
    return decisions;
  }

  public List<Deoptimization> deoptimizations() {
    return deoptimizations;
  }

  /** The number of compilations, decisions and places of deoptimization. */
  public int size() {
    return compilations.size() + decisions.size() + deoptimizations.size();
  }

  @Override
  BlockType type() {
    return BlockType.JIT_LOG;
  }

  @Override
  void encode(Encoder out) {
    Numbering<String> strings = new Numbering<>();
    Numbering<Method> methods = new Numbering<>();
    Encoder events = new Encoder();
    events.number(limits.size());
    limits.forEach((name, value) -> events.string(name).number(Double.doubleToLongBits(value)));
    events.number(compilations.size());
    for (Compilation it : compilations) {
      events.number(it.id()).number(methods.id(it.method())).number(strings.id(it.compiler()));
      events.number(it.level()).number(it.isOsr() ? 1 : 0).number(it.endMillis());
    }
    events.number(decisions.size());
    for (InlineDecision it : decisions) {
      events.number(it.compilation()).number(methods.id(it.caller())).number(it.bci() + 1L);
      events.number(methods.id(it.callee())).number(it.isInlined() ? 1 : 0);
      events.number(strings.id(it.reason()));
    }
    events.number(deoptimizations.size());
    for (Deoptimization it : deoptimizations) {
      events.number(it.compilation()).number(methods.id(it.place().method()));
      events.number(it.place().bci() + 1L).number(it.place().line());
      events.number(strings.id(it.reason())).number(strings.id(it.action())).number(it.count());
    }
    Encoder names = new Encoder().number(methods.size());
    for (Method it : methods.values()) {
      names.number(strings.id(it.className())).number(strings.id(it.name()));
      names.number(strings.id(it.descriptor()));
    }
    out.strings(strings.values()).bytes(names.toByteArray());
    out.bytes(events.toByteArray());
  }

  static JitLog decode(Decoder block) throws FormatException {
    List<String> strings = block.strings();
    List<Method> methods = new ArrayList<>();
    Decoder names = new Decoder(block.bytes());
    for (int i = names.count(); i > 0; i--) {
      methods.add(new Method(names.oneOf(strings), names.oneOf(strings), names.oneOf(strings)));
    }
    Decoder in = new Decoder(block.bytes());
    Map<String, Double> limits = new HashMap<>();
    for (int i = in.count(); i > 0; i--) {
      limits.put(in.string(), Double.longBitsToDouble(in.number()));
    }
    List<Compilation> compilations = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      compilations.add(
          new Compilation(
              whole(in), in.oneOf(methods), in.oneOf(strings), whole(in), flag(in), in.number()));
    }
    List<InlineDecision> decisions = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      decisions.add(
          new InlineDecision(
              whole(in),
              in.oneOf(methods),
              whole(in) - 1,
              in.oneOf(methods),
              flag(in),
              in.oneOf(strings)));
    }
    List<Deoptimization> deoptimizations = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      deoptimizations.add(
          new Deoptimization(
              whole(in),
              new Frame(in.oneOf(methods), whole(in) - 1, whole(in), FrameKind.JAVA),
              in.oneOf(strings),
              in.oneOf(strings),
              whole(in)));
    }
    return new JitLog(limits, compilations, decisions, deoptimizations);
  }

  private static int whole(Decoder in) throws FormatException {
    return in.index(Integer.MAX_VALUE);
  }

  private static boolean flag(Decoder in) throws FormatException {
    return in.index(2) == 1;
  }
}

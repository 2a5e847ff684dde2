package dev.hotline.annotator.render.html;

import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Deoptimized;
import dev.hotline.annotator.inlining.Disagreement;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.HiddenNames;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the JIT made of the calls on each line.
 *
 * @param notes what the profile does not tell
 * @param whole whether no call site is left out
 */
@SuppressWarnings("ArrayRecordComponent") // They are only written out.
record InliningPart(Map<String, Line> lines, List<String> notes, boolean whole) {
  private static final int MOST_SITES = 10_000;

  /** The remarks are on runs that disagree, and on deoptimizations. */
  record Line(List<Row> calls, List<String> remarks) {}

  /** What one compilation, that of {@code root}, made of one callee. */
  record Row(
      String callee,
      boolean inlined,
      String outcome,
      String tier,
      String root,
      String reason,
      List<Receiver> receivers,
      long weight,
      long @Nullable [] times) {}

  record Receiver(String name, long self, long @Nullable [] times) {}

  static InliningPart of(Inlining inlining, Listed listed, MethodNames names, FigureTimes times) {
    Map<String, Line> lines = new LinkedHashMap<>();
    Function<Site, Line> lineOf =
        site ->
            lines.computeIfAbsent(
                listed.key(site.file(), site.line()),
                key -> new Line(new ArrayList<>(), new ArrayList<>()));
    for (CallSite site : inlining.sites().stream().limit(MOST_SITES).toList()) {
      for (Decision decision : site.notable()) {
        decision
            .calls()
            .forEach(
                call -> lineOf.apply(site.site()).calls().add(of(decision, call, names, times)));
      }
    }
    for (Disagreement runs : inlining.disagreements()) {
      lineOf.apply(runs.site().site()).remarks().add(remarkOn(runs, names));
    }
    for (Deoptimized line : inlining.deoptimized()) {
      for (Deoptimized.Cause cause : line.causes()) {
        String often = cause.count() == 1 ? "once" : cause.count() + " times";
        lineOf.apply(line.site()).remarks().add("Deoptimized " + often + ": " + cause.reason());
      }
    }
    return new InliningPart(
        lines, DiagnosticText.lines(inlining.notes()), inlining.sites().size() <= MOST_SITES);
  }

  private static Row of(Decision decision, Call call, MethodNames names, FigureTimes times) {
    return new Row(
        names.of(call.callee()),
        call.outcome().isInlined(),
        call.outcome().toString(),
        decision.tier().toString(),
        names.of(rootOf(decision)),
        call.reason().toString(),
        call.receivers().stream().map(it -> receiverOf(call, it, names, times)).toList(),
        call.weight(),
        times.of(call.weight(), call.times().ofWeight()));
  }

  private static Receiver receiverOf(
      Call call, Method receiver, MethodNames names, FigureTimes times) {
    long self = call.sampledIn().getOrDefault(receiver, 0L);
    return new Receiver(names.of(receiver), self, times.of(self, call.times().ofSelfIn(receiver)));
  }

  /** A lambda's proxy does not say which lambda it is, and the body inlined in it does. */
  private static Method rootOf(Decision decision) {
    Method root = decision.compilation().root();
    return HiddenNames.isLambdaProxy(root) && decision.path().size() > 1
        ? decision.path().get(1).method()
        : root;
  }

  private static String remarkOn(Disagreement runs, MethodNames names) {
    return "The runs disagree: %s is inlined in %d of %d"
        .formatted(
            names.of(runs.callee()),
            runs.inlinedRuns(),
            runs.calls().stream().flatMap(Optional::stream).count());
  }
}

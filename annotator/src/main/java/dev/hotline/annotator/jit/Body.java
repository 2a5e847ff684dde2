package dev.hotline.annotator.jit;

import dev.hotline.format.Compilation;
import dev.hotline.format.InlineDecision;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that is known about one compilation: its logged decisions, its machine code, or neither. */
final class Body {
  final Scope top;
  final Tier tier;
  final @Nullable Compilation logged;
  private final Map<Said, String> reasons = new HashMap<>();
  private @Nullable Code code;

  /** The weight of the samples whose address is in its code. */
  long own;

  private record Said(Method caller, int bci, Method callee, boolean inlined) {}

  Body(Method root, Tier tier) {
    this.top = new Scope(root);
    this.tier = tier;
    this.logged = null;
  }

  Body(Compilation logged, List<InlineDecision> decisions, Names names) {
    this.top = new Scope(names.of(logged.method()));
    this.tier = tierOf(logged);
    this.logged = logged;
    Nesting nesting = new Nesting(top);
    for (InlineDecision it : decisions) {
      Said said = new Said(names.of(it.caller()), it.bci(), names.of(it.callee()), it.isInlined());
      reasons.put(said, it.reason());
      nesting.add(said.caller(), said.bci(), said.callee(), said.inlined(), it.reason());
    }
  }

  private static Tier tierOf(Compilation logged) {
    return logged.level() < 4 ? Tier.C1 : Tier.C2;
  }

  /** The reason for such a decision by any inline path, since the log does not give paths. */
  @Nullable String reasonFor(Method caller, int bci, Method callee, boolean inlined) {
    return reasons.get(new Said(caller, bci, callee, inlined));
  }

  /** The target at a point of a scope, which is added if the log has it by another path. */
  @Nullable Target target(Scope scope, int bci, Method callee, boolean inlined) {
    Point point = scope.at(bci);
    Target known = point.find(callee, inlined);
    String reason = known == null ? reasonFor(scope.method, bci, callee, inlined) : null;
    return reason == null ? known : point.add(callee, inlined, reason);
  }

  @Nullable Code code() {
    return code;
  }

  /** Adds what the machine code shows, which prevails over the log. */
  void merge(Code machineCode) {
    code = machineCode;
    merge(machineCode.top(), top);
  }

  private void merge(Scope from, Scope into) {
    into.recorded = true;
    from.points.forEach(
        (bci, shown) -> {
          Point point = into.at(bci);
          point.line = shown.line;
          point.instruction = shown.instruction;
          for (Target inlined : shown.targets) {
            Target said = target(into, bci, inlined.callee, true);
            Target target = said == null ? point.add(inlined.callee, true, "") : said;
            merge(inlined.scope(), target.scope());
          }
        });
  }
}

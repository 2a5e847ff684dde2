package dev.hotline.annotator.jit;

import dev.hotline.format.Compilation;
import dev.hotline.format.InlineDecision;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that is known about one compilation: its logged decisions, its machine code, or neither. */
final class CompiledBody {
  final MethodCopy top;
  final Tier tier;
  final @Nullable Compilation logged;
  private final Map<Said, String> reasons = new HashMap<>();
  private @Nullable NmethodCalls code;

  /** The weight of the samples whose address is in its code. */
  long own;

  private record Said(Method caller, int bci, Method callee, boolean inlined) {}

  CompiledBody(Method root, Tier tier) {
    this.top = new MethodCopy(root);
    this.tier = tier;
    this.logged = null;
  }

  CompiledBody(Compilation logged, List<InlineDecision> decisions, HiddenNames names) {
    this.top = new MethodCopy(names.of(logged.method()));
    this.tier = tierOf(logged);
    this.logged = logged;
    InlinePaths nesting = new InlinePaths(top);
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
  @Nullable CallTarget target(MethodCopy scope, int bci, Method callee, boolean inlined) {
    CallPoint point = scope.at(bci);
    CallTarget known = point.find(callee, inlined);
    String reason = known == null ? reasonFor(scope.method, bci, callee, inlined) : null;
    return reason == null ? known : point.add(callee, inlined, reason);
  }

  @Nullable NmethodCalls code() {
    return code;
  }

  /** Adds what the machine code shows, which prevails over the log. */
  void merge(NmethodCalls machineCode) {
    code = machineCode;
    merge(machineCode.top(), top);
  }

  private void merge(MethodCopy from, MethodCopy into) {
    into.recorded = true;
    from.points.forEach(
        (bci, shown) -> {
          CallPoint point = into.at(bci);
          point.line = shown.line;
          point.instruction = shown.instruction;
          for (CallTarget inlined : shown.targets) {
            CallTarget said = target(into, bci, inlined.callee, true);
            CallTarget target = said == null ? point.add(inlined.callee, true, "") : said;
            merge(inlined.scope(), target.scope());
          }
        });
  }
}

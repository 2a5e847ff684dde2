package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where records have leaked, nothing tells the calls of one stub apart but their order. If they are
 * a whole number of copies of the bytecode's calls, as after peeling and unrolling, they keep it.
 */
final class CallRowRule implements Rule {
  // These call functions of the JVM, which have no names among the stubs.
  private static final Set<String> CLOCKS = Set.of("nanoTime", "currentTimeMillis");

  private final Evidence evidence;
  private final Rule anchors;
  private final Map<Long, List<Integer>> rows = new HashMap<>();

  CallRowRule(Evidence evidence, Rule anchors) {
    this.evidence = evidence;
    this.anchors = anchors;
  }

  @Override
  public Optional<Label> label(int index) {
    if (!evidence.leaks() || !evidence.code().isLeafCall(index)) {
      return Optional.empty();
    }
    Machine code = evidence.code();
    String stub = code.callee(index).toLowerCase(Locale.ROOT);
    List<Bytecode> calls =
        new Vicinity(index, evidence, anchors)
            .candidates(Op.CALL).stream()
                .filter(
                    call -> call.namedMethod().filter(it -> serves(stub, it.name())).isPresent())
                .sorted((one, other) -> other.distanceTo(one))
                .toList();
    // Of calls in several inlined methods, only some may be in sight.
    if (calls.size() < 2 || calls.stream().map(Bytecode::scope).distinct().count() > 1) {
      return Optional.empty();
    }
    List<Integer> row = rows.computeIfAbsent(code.calleeAddress(index), this::callsOf);
    return row.size() % calls.size() == 0
        ? Optional.of(Label.inferred(calls.get(row.indexOf(index) % calls.size())))
        : Optional.empty();
  }

  private List<Integer> callsOf(long stub) {
    Machine code = evidence.code();
    return IntStream.range(0, code.size())
        .filter(at -> code.isLeafCall(at) && code.calleeAddress(at) == stub)
        .boxed()
        .toList();
  }

  private static boolean serves(String stub, String method) {
    return stub.isEmpty() ? CLOCKS.contains(method) : stub.contains(method);
  }
}

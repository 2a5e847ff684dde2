package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.annotator.bytecode.Operands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Walks back along the bytecode's data flow, into and out of inlined calls. */
public final class Producers {
  // The JIT folds an operation away, or into its user, now and then, but seldom many in a row.
  private static final int MAX_SKIPPED = 2;
  private static final int MAX_FOUND = 24;

  private final Map<Bytecode, Map<Bytecode, Route>> found = new HashMap<>();

  /**
   * The way from a producer to its user.
   *
   * @param skipped the operations in between
   * @param merges whether another value may take its place on the way, as at the head of a loop
   * @param onlyNarrows whether those operations only cut off high bits, as a narrow load does too
   */
  public record Route(int skipped, boolean merges, boolean onlyNarrows) {}

  private record Step(Bytecode producer, boolean merges, boolean onlyNarrows) {}

  /** The bytecodes that feed one, nearest first. */
  public Map<Bytecode, Route> of(Bytecode user) {
    return found.computeIfAbsent(user, key -> search(key.operands()));
  }

  /** Those that feed it with no operation in between. */
  public Stream<Bytecode> directlyOf(Bytecode user) {
    return direct(of(user));
  }

  private static Stream<Bytecode> direct(Map<Bytecode, Route> feeds) {
    return feeds.entrySet().stream()
        .filter(feed -> feed.getValue().skipped() == 0)
        .map(Map.Entry::getKey);
  }

  /** Whether a bytecode computes what a scope returns. */
  public boolean isResultOf(Scope scope, Bytecode producer) {
    return scope.exits().stream()
        .map(exit -> of(exit).get(producer))
        .anyMatch(route -> route != null && route.skipped() == 0);
  }

  /** The bytecodes that may compute the result of an inlined call, in it or in its own calls. */
  public List<Bytecode> resultsWithin(Bytecode call) {
    return direct(search(List.of(resultsOf(call))))
        .filter(result -> result.isWithin(call))
        .toList();
  }

  private static Map<Bytecode, Route> search(List<List<Bytecode>> operands) {
    Map<Bytecode, Route> producers = new LinkedHashMap<>();
    List<Step> level = new ArrayList<>();
    operands.forEach(operand -> addSteps(operand, false, true, level));
    for (int skipped = 0; skipped <= MAX_SKIPPED; skipped++) {
      List<Step> next = new ArrayList<>();
      for (int i = 0; i < level.size() && producers.size() < MAX_FOUND; i++) {
        Bytecode producer = level.get(i).producer();
        boolean merges = level.get(i).merges();
        boolean narrows = level.get(i).onlyNarrows();
        if (producer.op() == Op.CONSTANT
            || producers.putIfAbsent(producer, new Route(skipped, merges, narrows)) != null) {
          continue;
        }
        List<Bytecode> results = resultsOf(producer);
        addSteps(results, merges, narrows, level);
        addSteps(
            producer.op() == Op.LOAD ? producer.storedValues() : List.of(), merges, narrows, level);
        if (results.isEmpty()) {
          for (List<Bytecode> operand : producer.operands()) {
            boolean free = isFree(producer);
            addSteps(
                operand, merges, narrows && (free || isNarrowing(producer)), free ? level : next);
          }
        }
      }
      level.clear();
      level.addAll(next);
    }
    return producers;
  }

  private static void addSteps(
      List<Bytecode> alternatives, boolean merged, boolean narrows, List<Step> steps) {
    for (Bytecode producer : alternatives) {
      steps.add(new Step(producer, merged || alternatives.size() > 1, narrows));
    }
  }

  private static boolean isNarrowing(Bytecode bytecode) {
    return bytecode.op() == Op.NARROW || (bytecode.op() == Op.AND && bytecode.hasConstantOperand());
  }

  /** Whether the value passes through a bytecode with no instruction that computes it. */
  private static boolean isFree(Bytecode bytecode) {
    return bytecode.op() == Op.COPY
        || bytecode.op() == Op.COMPARE
        || bytecode.insn().filter(insn -> insn.getOpcode() == Opcodes.CHECKCAST).isPresent();
  }

  /** What produces the result of a call, if it was inlined. */
  private static List<Bytecode> resultsOf(Bytecode call) {
    List<Bytecode> results = new ArrayList<>();
    for (Scope callee : call.callees()) {
      for (Bytecode exit : callee.exits()) {
        if (callee.hasCode()) {
          exit.operands().forEach(results::addAll);
        } else {
          results.add(exit);
        }
      }
    }
    return results;
  }

  static List<List<Bytecode>> ofOperands(Bytecode user) {
    Scope scope = user.scope();
    Optional<MethodCode> code = scope.code();
    if (code.isEmpty()) {
      // Generated code hands its own arguments on, after any that it has captured.
      Bytecode caller = scope.caller();
      return caller != null && scope.isGenerated() ? caller.operands() : List.of();
    }
    int position = code.get().positionAt(user.bci());
    Operands operands = code.get().operands();
    List<List<Bytecode>> all = new ArrayList<>();
    for (int operand = 0; position >= 0 && operand < operands.count(position); operand++) {
      List<Bytecode> producers = new ArrayList<>();
      int[] sources = operands.sources(position, operand);
      for (int source : sources) {
        producers.addAll(
            source >= 0
                ? List.of(scope.atPosition(code.get(), source))
                : argument(scope.caller(), source));
      }
      // With a value from outside among them, a constant among the others is not the only value.
      if (sources.length > 1 && producers.size() == 1) {
        producers.add(producers.get(0));
      }
      all.add(producers);
    }
    return all;
  }

  /** Arguments are counted from the last, which a lambda's captured values do not disturb. */
  private static List<Bytecode> argument(@Nullable Bytecode call, int fromEnd) {
    List<List<Bytecode>> arguments = call == null ? List.of() : call.operands();
    return arguments.size() + fromEnd < 0 ? List.of() : arguments.get(arguments.size() + fromEnd);
  }
}

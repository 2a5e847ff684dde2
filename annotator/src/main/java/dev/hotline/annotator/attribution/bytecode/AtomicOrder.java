package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.attribution.op.Atomic;
import dev.hotline.annotator.bytecode.MethodCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** The atomic updates of a compilation's bytecode, and the order in which they can run. */
public final class AtomicOrder {
  private static final int MAX_STEPS = 100_000;

  // A callee that was inlined and left no record is small, and so are its own.
  private static final int MAX_UNRECORDED_SIZE = 60;
  private static final int MAX_UNRECORDED_DEPTH = 3;

  private final List<Bytecode> updates = new ArrayList<>();
  // What can run after each update up to the next ones, numbered from the nearest.
  private final Map<Bytecode, Map<Bytecode, Integer>> stretches = new HashMap<>();
  private final Map<Bytecode, Set<Bytecode>> successors = new HashMap<>();
  private int steps;

  private AtomicOrder() {}

  /** Nothing, if there is too much bytecode. */
  public static Optional<AtomicOrder> of(Compilation compilation) {
    AtomicOrder order = new AtomicOrder();
    order.walk(entries(compilation.root()));
    for (int i = 0; i < order.updates.size() && order.steps < MAX_STEPS; i++) {
      Bytecode update = order.updates.get(i);
      order.stretches.put(update, order.walk(after(update)));
    }
    return order.steps < MAX_STEPS ? Optional.of(order) : Optional.empty();
  }

  public List<Bytecode> updates() {
    return updates;
  }

  /** How far a bytecode lies behind an update, if it can be reached without passing another. */
  public OptionalInt distance(Bytecode update, Bytecode later) {
    Integer found = update.equals(later) ? Integer.valueOf(0) : stretchOf(update).get(later);
    return found == null ? OptionalInt.empty() : OptionalInt.of(found);
  }

  /** Whether one update can follow another, with none between them but volatile stores. */
  public boolean leadsTo(Bytecode update, Bytecode later) {
    return successors.computeIfAbsent(update, this::findSuccessors).contains(later);
  }

  private Set<Bytecode> findSuccessors(Bytecode update) {
    Set<Bytecode> found = new HashSet<>();
    for (Deque<Bytecode> pending = new ArrayDeque<>(List.of(update)); !pending.isEmpty(); ) {
      for (Bytecode next : stretchOf(pending.remove()).keySet()) {
        if (stretches.containsKey(next) && found.add(next) && isStore(next)) {
          pending.add(next);
        }
      }
    }
    return found;
  }

  private static boolean isStore(Bytecode update) {
    return AtomicUpdates.kind(update).orElseThrow() == Atomic.VOLATILE_STORE;
  }

  private Map<Bytecode, Integer> stretchOf(Bytecode update) {
    return stretches.getOrDefault(update, Map.of());
  }

  private Map<Bytecode, Integer> walk(List<Bytecode> starts) {
    Map<Bytecode, Integer> seen = new HashMap<>();
    Deque<Bytecode> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty() && steps++ < MAX_STEPS) {
      Bytecode at = pending.remove();
      if (seen.putIfAbsent(at, seen.size() + 1) != null) {
        continue;
      }
      if (AtomicUpdates.kind(at).isEmpty()) {
        pending.addAll(next(at));
        pending.addAll(handlers(at));
      } else if (stretches.putIfAbsent(at, Map.of()) == null) {
        updates.add(at);
      }
    }
    return seen;
  }

  /** What runs just after a bytecode, which for an inlined call is its callee's beginning. */
  private static List<Bytecode> next(Bytecode at) {
    List<Bytecode> found = new ArrayList<>();
    boolean passed = at.isCalled() || at.callees().isEmpty();
    for (Scope callee : at.callees()) {
      List<Bytecode> entries = entries(callee);
      if (entries.isEmpty() || !mayBeInlined(callee)) {
        passed = true;
      } else {
        found.addAll(entries);
      }
    }
    found.addAll(passed ? after(at) : List.of());
    return found;
  }

  /** Of the code that the JVM makes for a lambda, only the calls are known. */
  private static List<Bytecode> entries(Scope scope) {
    return scope.isGenerated() ? scope.exits() : scope.first().stream().toList();
  }

  private static boolean mayBeInlined(Scope callee) {
    int unrecorded = 0;
    for (Scope at = callee; !at.isRecorded(); unrecorded++) {
      at = Optional.ofNullable(at.caller()).orElseThrow().scope();
    }
    int size = callee.code().map(MethodCode::size).orElse(0);
    return unrecorded == 0 || (unrecorded <= MAX_UNRECORDED_DEPTH && size <= MAX_UNRECORDED_SIZE);
  }

  /** Any bytecode may throw into its own method's handlers. Only a throw is followed further. */
  private List<Bytecode> handlers(Bytecode from) {
    List<Bytecode> found = new ArrayList<>();
    boolean thrown = from.insn().filter(insn -> insn.getOpcode() == Opcodes.ATHROW).isPresent();
    for (Bytecode at = from; at != null; at = thrown ? at.scope().caller() : null) {
      MethodCode code = at.scope().code().orElse(null);
      if (code != null) {
        for (int position : code.handlers(code.positionAt(at.bci()))) {
          found.add(at.scope().atPosition(code, position));
        }
      }
    }
    steps += found.size();
    return found;
  }

  /** What runs once a bytecode is done, exceptions aside. */
  public static List<Bytecode> after(Bytecode done) {
    if (done.bci() < 0) {
      return entries(done.scope());
    }
    int opcode = done.insn().map(insn -> insn.getOpcode()).orElse(Opcodes.RETURN);
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      Bytecode call = done.scope().caller();
      return call == null ? List.of() : after(call);
    }
    MethodCode code = done.scope().code().orElseThrow();
    return code.successors(code.positionAt(done.bci())).stream()
        .map(position -> done.scope().atPosition(code, position))
        .toList();
  }
}

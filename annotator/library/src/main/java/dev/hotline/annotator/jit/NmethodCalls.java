package dev.hotline.annotator.jit;

import dev.hotline.annotator.attribution.InstructionSets;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.FormatException;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a piece of machine code shows: the scopes of its debug records, and its calls.
 *
 * @param decoded whether its instructions could be read, so that the calls are known
 * @param poisoned whether it begins with a breakpoint, as C2's code does where it is entered at a
 *     loop instead
 * @param lengths of the bytecode that the JVM ran
 */
record NmethodCalls(
    MethodCopy top, boolean decoded, boolean poisoned, Map<Method, Integer> lengths) {
  /** Far above HotSpot's limits. Scopes are walked by recursion. */
  static final int MAX_DEPTH = 200;

  static Optional<NmethodCalls> of(CompiledCode stored, Recording recording, HiddenNames names) {
    DebugRecords records;
    try {
      records = stored.records();
    } catch (FormatException e) {
      return Optional.empty();
    }
    MethodCopy top = new MethodCopy(names.of(stored.method()));
    StackTree scopes = records.scopes();
    CallPoint[] points = new CallPoint[scopes.size()];
    int[] depths = new int[scopes.size()];
    Map<Method, Integer> lengths = new HashMap<>();
    for (int id = 1; id < scopes.size(); id++) {
      Frame frame = scopes.frame(id);
      Method method = names.of(frame.method());
      int caller = scopes.caller(id);
      depths[id] = depths[caller] + 1;
      if (depths[id] > MAX_DEPTH) {
        return Optional.empty();
      }
      MethodCopy scope =
          caller == StackTree.EMPTY ? top : points[caller].add(method, true, "").scope();
      points[id] = scope.at(frame.bci());
      points[id].line = frame.line();
      lengths.put(method, records.bytecodeLength(frame.method()));
    }
    Optional<MachineCode> decoded =
        InstructionSets.decode(recording, stored)
            .filter(code -> code.size() > 0 && !recording.stubs().isEmpty());
    decoded.ifPresent(code -> markCalls(code, records, points));
    boolean poisoned = decoded.filter(code -> isBreakpoint(code.insn(0))).isPresent();
    return Optional.of(new NmethodCalls(top, decoded.isPresent(), poisoned, lengths));
  }

  private static boolean isBreakpoint(Insn insn) {
    return insn.op().isCall() || (insn.op() == Op.NOTHING && insn.flow() == Insn.Flow.END);
  }

  private static void markCalls(MachineCode code, DebugRecords records, CallPoint[] points) {
    for (int record = 0; record < records.size(); record++) {
      int call = code.indexAt(records.offset(record)) - 1;
      if (call > 0 && records.scope(record) != StackTree.EMPTY && code.op(call) == Op.CALL) {
        CallPoint point = points[records.scope(record)];
        boolean cached = code.insn(call).constant() != Constants.NONE;
        point.instruction =
            cached || point.instruction == Outcome.VIRTUAL ? Outcome.VIRTUAL : Outcome.DIRECT;
      }
    }
  }
}

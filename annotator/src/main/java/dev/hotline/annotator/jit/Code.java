package dev.hotline.annotator.jit;

import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.annotator.attribution.x86.Mnemonics;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.FormatException;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import dev.hotline.format.StackTree;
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
record Code(Scope top, boolean decoded, boolean poisoned, Map<Method, Integer> lengths) {
  /** Far above HotSpot's limits. Scopes are walked by recursion. */
  static final int MAX_DEPTH = 200;

  private static final byte INT3 = (byte) 0xCC;
  private static final byte REX_W = 0x48;
  private static final byte MOV_RAX = (byte) 0xB8;

  static Optional<Code> of(
      CompiledCode stored, Recording recording, Names names, Mnemonics mnemonics) {
    DebugRecords records;
    try {
      records = stored.records();
    } catch (FormatException e) {
      return Optional.empty();
    }
    Scope top = new Scope(names.of(stored.method()));
    StackTree scopes = records.scopes();
    Point[] points = new Point[scopes.size()];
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
      Scope scope = caller == StackTree.EMPTY ? top : points[caller].add(method, true, "").scope();
      points[id] = scope.at(frame.bci());
      points[id].line = frame.line();
      lengths.put(method, records.bytecodeLength(frame.method()));
    }
    byte[] bytes = stored.bytes();
    if (!recording.isX86() || recording.stubs().isEmpty() || bytes.length == 0) {
      return Optional.of(new Code(top, false, false, lengths));
    }
    Machine machine = new Machine(bytes, stored.address(), recording.stubs(), mnemonics);
    if (machine.isValid()) {
      markCalls(machine, bytes, records, points);
    }
    return Optional.of(
        new Code(top, machine.isValid(), bytes[0] == INT3 || machine.isCall(0), lengths));
  }

  /** A virtual call has an inline cache, which is a constant that is loaded just before it. */
  private static void markCalls(
      Machine machine, byte[] bytes, DebugRecords records, Point[] points) {
    for (int record = 0; record < records.size(); record++) {
      int call = machine.indexAt(records.offset(record)) - 1;
      if (call > 0 && records.scope(record) != StackTree.EMPTY && machine.callsJava(call)) {
        Point point = points[records.scope(record)];
        int before = machine.offset(call - 1);
        boolean cached = bytes[before] == REX_W && bytes[before + 1] == MOV_RAX;
        point.instruction =
            cached || point.instruction == Outcome.VIRTUAL ? Outcome.VIRTUAL : Outcome.DIRECT;
      }
    }
  }
}

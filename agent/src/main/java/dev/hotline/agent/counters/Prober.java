package dev.hotline.agent.counters;

import dev.hotline.agent.code.Jumps;
import dev.hotline.agent.counters.Edge.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Puts a plan's probes into a method. One added local holds the thread's counters. Another holds
 * the counter for an exception from the present block, which costs nothing once compiled, and every
 * handler begins by counting it.
 */
final class Prober {
  private final MethodNode method;
  private final FlowGraph graph;
  private final CounterManager.Handle handle;
  private final int counts;
  private final int thrownAt;
  private final Map<Integer, Integer> throwCounters = new HashMap<>();
  private final Map<Integer, List<Edge>> probesInto = new HashMap<>();

  // From before anything was inserted: each block's first label, and what each label marked.
  private final List<AbstractInsnNode> heads = new ArrayList<>();
  private final Map<LabelNode, AbstractInsnNode> marks = new HashMap<>();

  Prober(MethodNode method, FlowGraph graph, ProbePlan plan, CounterManager.Handle handle) {
    this.method = method;
    this.graph = graph;
    this.handle = handle;
    this.counts = method.maxLocals;
    this.thrownAt = counts + 1;
    for (Edge edge : plan.edges()) {
      if (edge.kind == Kind.THROW) {
        throwCounters.put(edge.from, edge.counter);
      } else if (edge.counter != Edge.DERIVED || edge.kind == Kind.CATCH) {
        probesInto.computeIfAbsent(edge.to, to -> new ArrayList<>()).add(edge);
      }
    }
    for (LineBlock block : graph.blocks()) {
      AbstractInsnNode head = block.first;
      while (head.getPrevious() != null && head.getPrevious().getOpcode() < 0) {
        head = head.getPrevious();
      }
      heads.add(head);
    }
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof LabelNode) {
        marks.put((LabelNode) insn, FlowGraph.instructionAt(insn));
      }
    }
  }

  /** With {@code framed}, the class's version has stack map frames. */
  void insert(boolean framed) {
    boolean catches = !throwCounters.isEmpty();
    StackMapFrames frames =
        new StackMapFrames(method, catches ? List.of("[J", Opcodes.INTEGER) : List.of("[J"));
    InsnList prologue = handle.load(counts);
    if (catches) {
      prologue.add(setThrownAt(ProbePlan.SPARE));
    }
    LabelNode covered = new LabelNode();
    for (LineBlock block : graph.blocks()) {
      List<Edge> joining = new ArrayList<>();
      for (Edge edge : probesInto.getOrDefault(block.index, List.of())) {
        if (edge.kind == Kind.ENTER) {
          prologue.add(probeOf(edge));
        } else if (block.entrances() > 1) {
          joining.add(edge);
        }
      }
      addLandings(block, joining);
      if (block.entrances() == 1 && block.index > 0) {
        probesInto.getOrDefault(block.index, List.of()).forEach(edge -> addAtStart(block, edge));
      }
      if (block.index == graph.firstCatchable()) {
        method.instructions.insertBefore(block.first, covered);
      }
      if (catches) {
        markThrowing(block);
      }
    }
    method.instructions.insert(prologue);
    if (catches) {
      catchTheRest(covered, framed);
    }
    frames.update();
    method.maxStack = Math.max(method.maxStack, 1) + CounterManager.STACK;
  }

  private InsnList probeOf(Edge edge) {
    InsnList probe = new InsnList();
    if (edge.kind == Kind.CATCH && !throwCounters.isEmpty()) {
      probe.add(handle.incrementAt(counts, thrownAt));
    }
    if (edge.counter != Edge.DERIVED) {
      probe.add(handle.increment(counts, edge.counter));
    }
    return probe;
  }

  /** javac lets a handler cover its own start, and C1 gives up on anything there that may throw. */
  private void addAtStart(LineBlock block, Edge edge) {
    AbstractInsnNode at = block.first;
    while (edge.kind == Kind.CATCH && at != block.last && isHandlerPreamble(at)) {
      at = FlowGraph.instructionAt(at.getNext());
    }
    method.instructions.insertBefore(at, probeOf(edge));
  }

  private static boolean isHandlerPreamble(AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    return opcode == Opcodes.ASTORE || opcode == Opcodes.ALOAD || opcode == Opcodes.MONITOREXIT;
  }

  /**
   * Gives each edge into a join its own code just before the join, so that no jump changes its
   * direction. That code has the handlers of the join, as the JIT's check of monitors requires.
   */
  private void addLandings(LineBlock join, List<Edge> edges) {
    InsnList code = new InsnList();
    InsnList landings = new InsnList();
    LabelNode end = new LabelNode();
    LineBlock before = join.index == 0 ? null : graph.blocks().get(join.index - 1);
    boolean fallenInto = before == null || FlowGraph.fallsThrough(before.last);
    for (Edge edge : edges) {
      InsnList probe = probeOf(edge);
      AbstractInsnNode jump = edge.kind == Kind.CATCH ? null : graph.blocks().get(edge.from).last;
      if (jump != null && jump.getOpcode() == Opcodes.GOTO) {
        method.instructions.insertBefore(jump, probe);
      } else if (probe.size() > 0) {
        if (jump != null && fallenInto && edge.from == join.index - 1) {
          code.add(probeOf(edge));
        }
        LabelNode landing = new LabelNode();
        if (jump == null ? redirectHandlers(join, landing) : redirect(jump, join, landing)) {
          landings.add(landing);
          FrameNode frame = StackMapFrames.copyFrom(heads.get(join.index));
          if (frame != null) {
            landings.add(frame);
          }
          landings.add(probe);
          landings.add(new JumpInsnNode(Opcodes.GOTO, end));
        }
      }
    }
    if (landings.size() > 0) {
      if (fallenInto) {
        code.add(new JumpInsnNode(Opcodes.GOTO, end));
      }
      landings.remove(landings.getLast());
      code.add(landings);
    }
    if (code.size() > 0) {
      code.add(end);
      insertBeforeLabels(join, code);
    }
  }

  private void insertBeforeLabels(LineBlock join, InsnList code) {
    LabelNode start = new LabelNode();
    code.insert(start);
    method.instructions.insertBefore(heads.get(join.index), code);
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      range.start = marks.get(range.start) == join.first ? start : range.start;
      range.end = marks.get(range.end) == join.first ? start : range.end;
    }
  }

  private boolean redirectHandlers(LineBlock join, LabelNode landing) {
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      range.handler = marks.get(range.handler) == join.first ? landing : range.handler;
    }
    return true;
  }

  /** Returns whether the instruction jumps to the join at all. */
  private boolean redirect(AbstractInsnNode insn, LineBlock join, LabelNode landing) {
    UnaryOperator<LabelNode> change = label -> marks.get(label) == join.first ? landing : label;
    if (insn instanceof JumpInsnNode) {
      JumpInsnNode jump = (JumpInsnNode) insn;
      jump.label = change.apply(jump.label);
    } else if (insn instanceof TableSwitchInsnNode) {
      TableSwitchInsnNode table = (TableSwitchInsnNode) insn;
      table.labels.replaceAll(change);
      table.dflt = change.apply(table.dflt);
    } else if (insn instanceof LookupSwitchInsnNode) {
      LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) insn;
      lookup.labels.replaceAll(change);
      lookup.dflt = change.apply(lookup.dflt);
    }
    return Jumps.targetsOf(insn).contains(landing);
  }

  /** It goes before the first instruction that may throw, and so after a handler's own count. */
  private void markThrowing(LineBlock block) {
    if (block.firstEarlyExit != null) {
      int counter = throwCounters.getOrDefault(block.index, ProbePlan.SPARE);
      method.instructions.insertBefore(block.firstEarlyExit, setThrownAt(counter));
    }
  }

  private InsnList setThrownAt(int counter) {
    MethodNode code = new MethodNode();
    new InstructionAdapter(code).iconst(counter);
    code.visitVarInsn(Opcodes.ISTORE, thrownAt);
    return code.instructions;
  }

  private void catchTheRest(LabelNode start, boolean framed) {
    LabelNode handler = new LabelNode();
    method.instructions.add(handler);
    if (framed) {
      method.instructions.add(
          new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
    }
    method.instructions.add(handle.incrementAt(counts, thrownAt));
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }
}

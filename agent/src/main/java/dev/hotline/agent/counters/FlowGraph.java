package dev.hotline.agent.counters;

import dev.hotline.agent.code.Jumps;
import dev.hotline.util.Digraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A method as blocks, and the ways from one to another. */
final class FlowGraph {
  private final List<LineBlock> blocks = new ArrayList<>();
  private final Map<LabelNode, LineBlock> byLabel = new HashMap<>();
  private int firstCatchable;

  FlowGraph(String owner, MethodNode method) {
    split(owner, method);
    for (LineBlock block : blocks) {
      if (fallsThrough(block.last) && block.index + 1 < blocks.size()) {
        link(block, blocks.get(block.index + 1));
      }
      for (LabelNode target : Jumps.targetsOf(block.last)) {
        link(block, at(target));
      }
    }
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      LineBlock handler = at(range.handler);
      handler.isHandler = true;
      // javac writes no entry where the code before has the same line.
      handler.beginsLine = true;
      LineBlock end = byLabel.getOrDefault(range.end, blocks.get(blocks.size() - 1));
      for (int index = at(range.start).index; index <= end.index; index++) {
        if (index < end.index || !startsAt(end, range.end)) {
          blocks.get(index).handlers.add(handler);
        }
      }
    }
    // No handler may cover a constructor before it has called its superclass's.
    for (LineBlock block : blocks.subList(0, firstCatchable)) {
      block.earlyExit =
          block.earlyExit == EarlyExit.NONE ? EarlyExit.NONE : EarlyExit.MAY_NOT_RETURN;
    }
  }

  private void split(String owner, MethodNode method) {
    Set<LabelNode> targets = new HashSet<>();
    method.instructions.forEach(insn -> targets.addAll(Jumps.targetsOf(insn)));
    method.tryCatchBlocks.forEach(range -> targets.add(range.handler));
    List<LabelNode> labels = new ArrayList<>();
    LineBlock current = null;
    int line = 0;
    boolean numbered = false;
    int uninitialized = 0;
    boolean constructed = !method.name.equals("<init>");
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof LineNumberNode) {
        line = ((LineNumberNode) insn).line;
        numbered = true;
      } else if (insn instanceof LabelNode) {
        labels.add((LabelNode) insn);
        current = targets.contains(insn) ? null : current;
      } else if (insn instanceof FrameNode) {
        firstCatchable =
            ((FrameNode) insn).local.contains(Opcodes.UNINITIALIZED_THIS)
                ? blocks.size() + 1
                : firstCatchable;
      } else {
        if (current == null || current.line != line) {
          current = new LineBlock(blocks.size(), line, insn);
          current.beginsLine = numbered;
          blocks.add(current);
        }
        numbered = false;
        for (LabelNode label : labels) {
          byLabel.put(label, current);
        }
        labels.clear();
        current.add(insn, EarlyExit.of(insn, owner));
        uninitialized += insn.getOpcode() == Opcodes.NEW ? 1 : 0;
        if (isConstructorCall(insn) && method.name.equals("<init>") && --uninitialized < 0) {
          uninitialized = 0;
          constructed = true;
          firstCatchable = blocks.size();
        }
        current = fallsThrough(insn) && Jumps.targetsOf(insn).isEmpty() ? current : null;
      }
    }
    firstCatchable = constructed ? Math.min(firstCatchable, blocks.size()) : blocks.size();
  }

  private static boolean isConstructorCall(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode && ((MethodInsnNode) insn).name.equals("<init>");
  }

  private static void link(LineBlock from, LineBlock to) {
    if (to.predecessors.isEmpty() || to.predecessors.get(to.predecessors.size() - 1) != from) {
      from.successors.add(to);
      to.predecessors.add(from);
    }
  }

  /** Leaves the line on which the method begins without a count from it. */
  void disownFirstLine() {
    blocks.get(0).beginsLine = false;
  }

  List<LineBlock> blocks() {
    return blocks;
  }

  /** The ways between the blocks by their indexes, with those that an exception may take. */
  Digraph withExceptions() {
    int[][] next = new int[blocks.size()][];
    for (LineBlock block : blocks) {
      List<LineBlock> all = new ArrayList<>(block.successors);
      all.addAll(block.handlers);
      next[block.index] = all.stream().mapToInt(to -> to.index).toArray();
    }
    return new Digraph(next);
  }

  /** The index of the first block that a handler of ours may cover. */
  int firstCatchable() {
    return firstCatchable;
  }

  /** The block of the instruction that a label marks. */
  LineBlock at(LabelNode label) {
    return Objects.requireNonNull(byLabel.get(label), "a label past the method's end");
  }

  /** Whether a label marks the first instruction of a block. */
  private static boolean startsAt(LineBlock block, LabelNode label) {
    return instructionAt(label) == block.first;
  }

  /** The first real instruction from a node on, or the method's last node if there is none. */
  static AbstractInsnNode instructionAt(AbstractInsnNode node) {
    AbstractInsnNode at = node;
    while (at.getOpcode() < 0 && at.getNext() != null) {
      at = at.getNext();
    }
    return at;
  }

  static boolean fallsThrough(AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    return opcode != Opcodes.ATHROW && (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN);
  }
}

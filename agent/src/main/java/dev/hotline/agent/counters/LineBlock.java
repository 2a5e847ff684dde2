package dev.hotline.agent.counters;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Instructions of one line that are entered only at the first, and jump only at the last. */
final class LineBlock {
  final int index;
  final int line;
  final AbstractInsnNode first;
  final List<LineBlock> successors = new ArrayList<>(2);
  final List<LineBlock> predecessors = new ArrayList<>(2);

  /** The blocks to which its exceptions may go. */
  final List<LineBlock> handlers = new ArrayList<>(0);

  AbstractInsnNode last;
  EarlyExit earlyExit = EarlyExit.NONE;
  @Nullable AbstractInsnNode firstEarlyExit;
  boolean isHandler;

  /** Whether the class file has an entry for its line here, or it only follows code that has. */
  boolean beginsLine;

  /** Whether it picks a case of a pattern switch, which it does again after each failed guard. */
  boolean matchesPatterns;

  LineBlock(int index, int line, AbstractInsnNode first) {
    this.index = index;
    this.line = line;
    this.first = first;
    this.last = first;
  }

  void add(AbstractInsnNode insn, EarlyExit its) {
    last = insn;
    matchesPatterns |=
        insn instanceof InvokeDynamicInsnNode
            && ((InvokeDynamicInsnNode) insn)
                .bsm
                .getOwner()
                .equals("java/lang/runtime/SwitchBootstraps");
    firstEarlyExit = firstEarlyExit == null && its != EarlyExit.NONE ? insn : firstEarlyExit;
    earlyExit = its.compareTo(earlyExit) > 0 ? its : earlyExit;
  }

  /** The ways in, counting a method's start and an exception as one each. */
  int entrances() {
    return predecessors.size() + (index == 0 ? 1 : 0) + (isHandler ? 1 : 0);
  }
}

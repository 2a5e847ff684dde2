package dev.hotline.annotator.bytecode;

import dev.hotline.format.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** One method's bytecodes, known by their positions, with their indices, lines and loops. */
public final class MethodCode {
  private final String owner;
  private final MethodNode node;
  private final List<AbstractInsnNode> insns = new ArrayList<>();
  private final int length;
  private final int[] bcis;
  private final int[] lines;
  private final int[] positions;
  private final int[] loops;
  private @Nullable Operands operands;

  MethodCode(String owner, MethodNode node, BytecodeIndexes indexes) {
    this.owner = owner;
    this.node = node;
    this.length = indexes.length();
    this.bcis = indexes.instructions().stream().toArray();
    this.lines = new int[bcis.length];
    this.positions = new int[node.instructions.size()];
    if (bcis.length == 0) {
      throw new IllegalArgumentException(node.name + " has no bytecode");
    }
    int line = Frame.NO_LINE;
    int index = 0;
    for (AbstractInsnNode insn : node.instructions) {
      positions[index++] = insns.size();
      if (insn instanceof LineNumberNode number) {
        line = number.line;
      } else if (insn.getOpcode() >= 0) {
        lines[insns.size()] = line;
        insns.add(insn);
      }
    }
    this.loops = findLoops();
  }

  /** Java's loops nest, so a backward jump spans one, and the innermost span starts last. */
  private int[] findLoops() {
    int[] heads = new int[size()];
    Arrays.fill(heads, -1);
    for (int end = 0; end < size(); end++) {
      if (insns.get(end) instanceof JumpInsnNode jump) {
        int head = positionOf(jump.label);
        for (int inside = head; inside <= end; inside++) {
          heads[inside] = Math.max(heads[inside], head);
        }
      }
    }
    return heads;
  }

  /** Whether the JDK marks this as a method that the JIT may replace. */
  public boolean mayBeIntrinsic() {
    return node.visibleAnnotations != null
        && node.visibleAnnotations.stream().anyMatch(it -> it.desc.endsWith("IntrinsicCandidate;"));
  }

  public int access() {
    return node.access;
  }

  /** In bytes. */
  public int length() {
    return length;
  }

  public int size() {
    return insns.size();
  }

  public AbstractInsnNode insn(int position) {
    return insns.get(position);
  }

  public int bci(int position) {
    return bcis[position];
  }

  public int line(int position) {
    return lines[position];
  }

  /** The position of the head of the innermost loop around a bytecode, or -1. */
  public int loop(int position) {
    return loops[position];
  }

  /** The positions that can run just after a bytecode that does not return, exceptions aside. */
  public List<Integer> successors(int position) {
    AbstractInsnNode insn = insn(position);
    List<LabelNode> targets = new ArrayList<>();
    if (insn instanceof JumpInsnNode jump) {
      targets.add(jump.label);
    } else if (insn instanceof TableSwitchInsnNode table) {
      targets.addAll(table.labels);
      targets.add(table.dflt);
    } else if (insn instanceof LookupSwitchInsnNode lookup) {
      targets.addAll(lookup.labels);
      targets.add(lookup.dflt);
    }
    boolean goesOn =
        insn instanceof JumpInsnNode
            ? insn.getOpcode() != Opcodes.GOTO
            : targets.isEmpty() && insn.getOpcode() != Opcodes.ATHROW;
    return Stream.concat(
            targets.stream().map(this::positionOf), goesOn ? Stream.of(position + 1) : Stream.of())
        .filter(next -> next < size())
        .toList();
  }

  /** The positions at which an exception from a bytecode may be caught. */
  public List<Integer> handlers(int position) {
    return node.tryCatchBlocks.stream()
        .filter(block -> positionOf(block.start) <= position && position < positionOf(block.end))
        .map(block -> positionOf(block.handler))
        .filter(handler -> handler < size())
        .toList();
  }

  /** The position of the bytecode at an index, or a negative number. */
  public int positionAt(int bci) {
    return Arrays.binarySearch(bcis, bci);
  }

  public int positionOf(AbstractInsnNode insn) {
    return positions[node.instructions.indexOf(insn)];
  }

  /** Whether the JVM's bytecode, of this length, can be this one. */
  public boolean hasLength(int length) {
    int last = insn(size() - 1).getOpcode();
    int rest = length - bci(size() - 1);
    boolean oneByte = last == Opcodes.ATHROW || (last >= Opcodes.IRETURN && last <= Opcodes.RETURN);
    return oneByte ? rest == 1 : rest > 1;
  }

  public Operands operands() {
    if (operands == null) {
      operands = new Operands(this, owner, node);
    }
    return operands;
  }
}

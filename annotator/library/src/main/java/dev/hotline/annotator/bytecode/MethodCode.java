package dev.hotline.annotator.bytecode;

import dev.hotline.stack.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** One method's bytecodes, known by their positions, with their indices and lines. */
public final class MethodCode {
  private final String owner;
  private final CodeReader.Tree node;
  private final List<AbstractInsnNode> insns;
  private final List<LineTable.Entry> entries = new ArrayList<>();
  private final int[] bcis;
  private final int[] lines;
  private final int[] positions;
  private @Nullable Operands operands;

  MethodCode(String owner, CodeReader.Tree node) {
    this.owner = owner;
    this.node = node;
    this.positions = new int[node.instructions.size()];
    this.insns = new ArrayList<>(positions.length);
    this.bcis = new int[positions.length];
    this.lines = new int[positions.length];
    int bci = -1;
    int line = Frame.NO_LINE;
    int index = 0;
    for (AbstractInsnNode insn = node.instructions.getFirst();
        insn != null;
        insn = insn.getNext()) {
      if (node.firstNodes.get(index)) {
        bci = node.bcis.nextSetBit(bci + 1);
      }
      positions[index++] = insns.size();
      if (insn instanceof LineNumberNode number) {
        line = number.line;
        entries.add(new LineTable.Entry(bci, line));
      } else if (insn.getOpcode() >= 0) {
        bcis[insns.size()] = bci;
        lines[insns.size()] = line;
        insns.add(insn);
      }
    }
  }

  /**
   * Whether there is bytecode, with no invalid opcode, nameless member or jump into an instruction.
   */
  boolean isWhole() {
    boolean whole = size() > 0 && size() == node.bcis.cardinality();
    for (AbstractInsnNode insn : insns) {
      whole &= hasNames(insn);
      for (LabelNode target : targetsOf(insn)) {
        whole &= isPlaced(target);
      }
    }
    for (TryCatchBlockNode block : node.tryCatchBlocks) {
      whole &= isPlaced(block.start) && isPlaced(block.end) && isPlaced(block.handler);
    }
    return whole;
  }

  private boolean isPlaced(@Nullable LabelNode label) {
    return label != null && node.instructions.indexOf(label) >= 0;
  }

  private static boolean hasNames(AbstractInsnNode insn) {
    if (insn instanceof MethodInsnNode call) {
      return isName(call.owner) && isName(call.name) && isName(call.desc);
    }
    return !(insn instanceof FieldInsnNode field)
        || (isName(field.owner) && isName(field.name) && isName(field.desc));
  }

  /** ASM gives null for a name whose constant is missing. */
  static boolean isName(@Nullable String text) {
    return text != null && !text.isEmpty();
  }

  /** Whether the JDK marks this as a method that the JIT may replace. */
  public boolean mayBeIntrinsic() {
    return annotations().stream().anyMatch(type -> type.endsWith("IntrinsicCandidate;"));
  }

  /** The descriptors of those that are visible at run time. */
  public List<String> annotations() {
    return node.visibleAnnotations == null
        ? List.of()
        : node.visibleAnnotations.stream().map(it -> it.desc).toList();
  }

  public int access() {
    return node.access;
  }

  /** In bytes. */
  public int length() {
    return node.length;
  }

  public int size() {
    return insns.size();
  }

  public AbstractInsnNode insn(int position) {
    return insns.get(position);
  }

  public int bci(int position) {
    return bcis[Objects.checkIndex(position, size())];
  }

  public int line(int position) {
    return lines[Objects.checkIndex(position, size())];
  }

  /** The methods, fields, new types and local variables that the bytecode of each line names. */
  public Map<Integer, Set<String>> namesByLine() {
    Map<Integer, Set<String>> names = new HashMap<>();
    for (int position = 0; position < size(); position++) {
      String name = nameAt(position);
      if (isName(name) && lines[position] != Frame.NO_LINE) {
        names.computeIfAbsent(lines[position], line -> new HashSet<>()).add(name);
      }
    }
    return names;
  }

  private @Nullable String nameAt(int position) {
    AbstractInsnNode insn = insn(position);
    if (insn instanceof MethodInsnNode call) {
      return call.name;
    } else if (insn instanceof FieldInsnNode field) {
      return field.name;
    } else if (insn instanceof TypeInsnNode type) {
      return insn.getOpcode() == Opcodes.NEW ? type.desc : null;
    } else if (insn instanceof VarInsnNode access && position + 1 < size()) {
      // A variable lives only from the instruction after its first store.
      for (LocalVariableNode variable : node.localVariables) {
        if (variable.index == access.var
            && CodeReader.bciOf(variable.start) <= bcis[position + 1]
            && bcis[position] < CodeReader.bciOf(variable.end)) {
          return variable.name;
        }
      }
    }
    return null;
  }

  public LineTable lineTable() {
    List<LineTable.Variable> variables = new ArrayList<>();
    for (LocalVariableNode it : node.localVariables) {
      variables.add(
          new LineTable.Variable(it.name, CodeReader.bciOf(it.start), CodeReader.bciOf(it.end)));
    }
    boolean synthetic = (access() & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE)) != 0;
    return new LineTable(
        entries, variables, node.bcis, entries.isEmpty() ? 0 : length(), synthetic);
  }

  /**
   * The positions that can run just after a bytecode, with those to which it jumps first. A {@code
   * throw} leads to its handlers. A return leads nowhere.
   */
  public int[] successors(int position) {
    AbstractInsnNode insn = insn(position);
    List<LabelNode> targets =
        insn.getOpcode() == Opcodes.ATHROW ? handlersOf(position) : targetsOf(insn);
    int opcode = insn.getOpcode();
    boolean ends =
        opcode == Opcodes.ATHROW || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
    boolean goesOn =
        position + 1 < size()
            && (insn instanceof JumpInsnNode ? opcode != Opcodes.GOTO : targets.isEmpty() && !ends);
    int[] next = goesOn ? new int[] {position + 1} : new int[0];
    return targets.isEmpty()
        ? next
        : IntStream.concat(targets.stream().mapToInt(this::positionOf), IntStream.of(next))
            .filter(target -> target < size())
            .distinct()
            .toArray();
  }

  private List<LabelNode> handlersOf(int position) {
    return node.tryCatchBlocks.stream()
        .filter(block -> positionOf(block.start) <= position && position < positionOf(block.end))
        .map(block -> block.handler)
        .toList();
  }

  /** The bytecode indexes that a jump, a switch or an exception leads to. */
  public List<Integer> targets() {
    List<Integer> targets = new ArrayList<>();
    for (AbstractInsnNode insn : insns) {
      for (LabelNode label : targetsOf(insn)) {
        targets.add(CodeReader.bciOf(label));
      }
    }
    node.tryCatchBlocks.forEach(block -> targets.add(CodeReader.bciOf(block.handler)));
    return targets;
  }

  private static List<LabelNode> targetsOf(AbstractInsnNode insn) {
    if (insn instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    } else if (insn instanceof TableSwitchInsnNode table) {
      return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
    } else if (insn instanceof LookupSwitchInsnNode lookup) {
      return Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList();
    }
    return List.of();
  }

  /** The position of the bytecode at an index, or a negative number. */
  public int positionAt(int bci) {
    return Arrays.binarySearch(bcis, 0, size(), bci);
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

package dev.hotline.agent.counters;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps a method's expanded stack map frames true while probes go in. They are never computed anew,
 * which would need the class hierarchy, and so would load classes.
 */
final class StackMapFrames {
  private final MethodNode method;
  private final int firstAdded;
  private final List<Object> added;
  private final Map<LabelNode, AbstractInsnNode> allocations = new HashMap<>();

  /** Call this before the code changes. The added locals follow the method's own. */
  StackMapFrames(MethodNode method, List<Object> added) {
    this.method = method;
    this.firstAdded = method.maxLocals;
    this.added = added;
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof LabelNode && FlowGraph.instructionAt(insn).getOpcode() == Opcodes.NEW) {
        allocations.put((LabelNode) insn, FlowGraph.instructionAt(insn));
      }
    }
  }

  /** A copy of the frame at a label. An old class has none, nor has one that is not verified. */
  static @Nullable FrameNode copyFrom(AbstractInsnNode label) {
    for (AbstractInsnNode at = label; at != null && at.getOpcode() < 0; at = at.getNext()) {
      if (at instanceof FrameNode) {
        FrameNode frame = (FrameNode) at;
        return new FrameNode(
            Opcodes.F_NEW,
            frame.local.size(),
            frame.local.toArray(),
            frame.stack.size(),
            frame.stack.toArray());
      }
    }
    return null;
  }

  /** Call this once the code is final. */
  void update() {
    // A frame names an object that is not yet constructed by the label of its allocation.
    Map<AbstractInsnNode, LabelNode> fresh = new HashMap<>();
    for (AbstractInsnNode insn : method.instructions.toArray()) {
      if (insn instanceof FrameNode) {
        FrameNode frame = (FrameNode) insn;
        frame.stack = relabelled(frame.stack, fresh);
        frame.local = relabelled(frame.local, fresh);
        int slots = 0;
        for (Object type : frame.local) {
          slots += Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
        }
        for (; slots < firstAdded; slots++) {
          frame.local.add(Opcodes.TOP);
        }
        frame.local.addAll(added);
      }
    }
    fresh.forEach(method.instructions::insertBefore);
    method.maxLocals = firstAdded + added.size();
  }

  private List<Object> relabelled(List<Object> types, Map<AbstractInsnNode, LabelNode> fresh) {
    List<Object> result = new ArrayList<>(types);
    result.replaceAll(
        type ->
            type instanceof LabelNode
                ? fresh.computeIfAbsent(allocations.get(type), insn -> new LabelNode())
                : type);
    return result;
  }
}

package dev.hotline.agent.code;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Where a bytecode may jump. */
public final class Jumps {
  private Jumps() {}

  public static List<LabelNode> targetsOf(AbstractInsnNode insn) {
    if (insn instanceof JumpInsnNode) {
      return List.of(((JumpInsnNode) insn).label);
    }
    List<LabelNode> targets = new ArrayList<>(0);
    if (insn instanceof TableSwitchInsnNode) {
      targets.addAll(((TableSwitchInsnNode) insn).labels);
      targets.add(((TableSwitchInsnNode) insn).dflt);
    } else if (insn instanceof LookupSwitchInsnNode) {
      targets.addAll(((LookupSwitchInsnNode) insn).labels);
      targets.add(((LookupSwitchInsnNode) insn).dflt);
    }
    return targets;
  }
}

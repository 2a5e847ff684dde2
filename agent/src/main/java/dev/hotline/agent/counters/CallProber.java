package dev.hotline.agent.counters;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Rewrites one class file so that some methods tell a counter when each call begins and ends. */
final class CallProber {
  private static final int WITHOUT_WORK =
      Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

  private final BiPredicate<String, String> wanted;
  private final CounterManager.Handle handle;
  private final List<String> others = new ArrayList<>();
  private boolean found;

  /** {@code wanted} takes a method's name and its descriptor. */
  CallProber(BiPredicate<String, String> wanted, CounterManager.Handle handle) {
    this.wanted = wanted;
    this.handle = handle;
  }

  /** Gives nothing if no wanted method has code here. */
  byte @Nullable [] rewrite(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    boolean framed = reader.readUnsignedShort(6) >= Opcodes.V1_6;
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
            if ((access & WITHOUT_WORK) != 0) {
              return out;
            } else if (!wanted.test(name, descriptor)) {
              note(access, name);
              return out;
            }
            found = true;
            return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, thrown) {
              @Override
              public void visitEnd() {
                probe(this, framed);
                accept(out);
              }
            };
          }
        },
        ClassReader.EXPAND_FRAMES);
    return found ? writer.toByteArray() : null;
  }

  private void note(int access, String name) {
    if ((access & Opcodes.ACC_SYNTHETIC) == 0 && !name.startsWith("<") && !others.contains(name)) {
      others.add(name);
    }
  }

  /** The methods that the class has beside the wanted ones. */
  List<String> others() {
    return others;
  }

  private void probe(MethodNode method, boolean framed) {
    int local = method.maxLocals;
    StackMapFrames frames = new StackMapFrames(method, List.of("[J"));
    InsnList prologue = new InsnList();
    for (AbstractInsnNode insn : method.instructions.toArray()) {
      if (insn instanceof LineNumberNode && prologue.size() == 0) {
        LabelNode start = new LabelNode();
        prologue.add(start);
        prologue.add(new LineNumberNode(((LineNumberNode) insn).line, start));
      } else if (insn.getOpcode() >= Opcodes.IRETURN && insn.getOpcode() <= Opcodes.RETURN) {
        method.instructions.insertBefore(insn, handle.leave(local));
      }
    }
    LabelNode covered = new LabelNode();
    LabelNode handler = new LabelNode();
    prologue.add(handle.enter(local));
    prologue.add(covered);
    method.instructions.insert(prologue);
    method.instructions.add(handler);
    if (framed) {
      method.instructions.add(
          new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
    }
    method.instructions.add(handle.leave(local));
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(covered, handler, handler, null));
    frames.update();
    method.maxStack = Math.max(method.maxStack, 1) + 1;
  }
}

package dev.hotline.agent.counters;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/**
 * The one owner of all counter space. A client registers for a handle, and may size, read and set
 * its counters while other threads count. Counters have 64 bits.
 */
public final class CounterManager implements AutoCloseable {
  /** The operand stack that an increment needs. */
  static final int STACK = 6;

  private static final long[] NO_COUNTS = {};

  private final String cellsName;
  private final IntSupplier newHandle;
  private final Supplier<?> sums;
  private final IntUnaryOperator setCounting;
  private final Runnable release;
  private final Queue<Handle> handles = new ConcurrentLinkedQueue<>();

  /** Takes {@link ThreadCounters}, or the copy of it that the counted code can see. */
  CounterManager(Class<?> cells) {
    this.cellsName = Type.getInternalName(cells);
    try {
      Object access = cells.getMethod("access").invoke(null);
      this.newHandle = (IntSupplier) access;
      this.sums = (Supplier<?>) access;
      this.setCounting = (IntUnaryOperator) access;
      this.release = (Runnable) access;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("another version of Hotline has counted in this JVM", e);
    }
  }

  /**
   * The manager for one recording, whose counters the code of every loader can see.
   *
   * @throws IOException with the reason, if they cannot be put into this JVM
   */
  public static CounterManager install(Instrumentation instrumentation) throws IOException {
    return new CounterManager(CountersInjector.inject(instrumentation));
  }

  /** A handle with no counters yet. The function names each by its index. */
  Handle register(IntFunction<String> names) {
    Handle handle = new Handle(newHandle.getAsInt(), names);
    handles.add(handle);
    return handle;
  }

  /** Pauses or resumes counting on this thread, and returns whether it was counting. */
  boolean setCounting(boolean counting) {
    return setCounting.applyAsInt(counting ? 1 : 0) != 0;
  }

  /** The values of all counters, read in one pass. */
  Snapshot snapshot() {
    return new Snapshot((long[][]) sums.get());
  }

  /** The counters that are not zero, by name, largest first. */
  List<Map.Entry<String, Long>> report() {
    Snapshot snapshot = snapshot();
    List<Map.Entry<String, Long>> report = new ArrayList<>();
    for (Handle handle : handles) {
      long[] values = snapshot.of(handle);
      for (int index = 0; index < values.length; index++) {
        if (values[index] != 0) {
          report.add(Map.entry(handle.names.apply(index), values[index]));
        }
      }
    }
    report.sort(Map.Entry.<String, Long>comparingByValue().reversed());
    return report;
  }

  /** Frees all counter space, and with it the threads that have counted. */
  @Override
  public void close() {
    release.run();
  }

  static final class Snapshot {
    private final long[][] sums;

    private Snapshot(long[][] sums) {
      this.sums = sums;
    }

    long[] of(Handle handle) {
      return handle.valuesFrom(rawOf(handle));
    }

    private long[] rawOf(Handle handle) {
      return handle.id < sums.length && sums[handle.id] != null ? sums[handle.id] : NO_COUNTS;
    }
  }

  /** A client's counters. */
  final class Handle {
    private final int id;
    private final IntFunction<String> names;
    private boolean growing;
    private boolean everCounted;

    // Only a thread itself may write its cells, so setting a counter adjusts what is added to them.
    private long[] adjustments = NO_COUNTS;

    private Handle(int id, IntFunction<String> names) {
      this.id = id;
      this.names = names;
    }

    synchronized int size() {
      return adjustments.length;
    }

    /** Makes it {@code size} counters, all zero. */
    synchronized void initialize(int size) {
      adjustments = NO_COUNTS;
      resize(size);
    }

    /** Keeps the values of the counters that remain. New ones are zero. */
    synchronized void resize(int size) {
      int before = adjustments.length;
      adjustments = Arrays.copyOf(adjustments, size);
      long[] raw = everCounted && size > before ? snapshot().rawOf(this) : NO_COUNTS;
      for (int index = before; index < Math.min(size, raw.length); index++) {
        adjustments[index] = -raw[index];
      }
    }

    /** From now, naming a counter past the end adds it. */
    synchronized void growAutomatically() {
      growing = true;
    }

    synchronized long get(int index) {
      reach(index);
      return snapshot().of(this)[index];
    }

    synchronized void set(int index, long value) {
      long change = value - get(index);
      adjustments[index] += change;
    }

    private void reach(int index) {
      if (growing && index >= adjustments.length) {
        resize(index + 1);
      }
      Objects.checkIndex(index, adjustments.length);
    }

    private synchronized long[] valuesFrom(long[] raw) {
      long[] values = adjustments.clone();
      for (int index = 0; index < Math.min(values.length, raw.length); index++) {
        values[index] += raw[index];
      }
      return values;
    }

    /** Bytecode that puts the thread's counters, as many as there are now, into a local. */
    synchronized InsnList load(int local) {
      everCounted = true;
      MethodNode code = new MethodNode();
      InstructionAdapter out = new InstructionAdapter(code);
      out.iconst(id);
      out.iconst(size());
      out.invokestatic(cellsName, "of", "(II)[J", false);
      out.visitVarInsn(Opcodes.ASTORE, local);
      return code.instructions;
    }

    /**
     * Bytecode that begins a call, and fills a local for {@link #leave}. Counter 0 has the calls
     * that are within no other. It is short, since the JIT inlines a method by its length.
     */
    synchronized InsnList enter(int local) {
      everCounted = true;
      MethodNode code = new MethodNode();
      InstructionAdapter out = new InstructionAdapter(code);
      out.iconst(id);
      out.invokestatic(cellsName, "enter", "(I)[J", false);
      out.visitVarInsn(Opcodes.ASTORE, local);
      return code.instructions;
    }

    InsnList leave(int local) {
      MethodNode code = new MethodNode();
      code.visitVarInsn(Opcodes.ALOAD, local);
      code.visitMethodInsn(Opcodes.INVOKESTATIC, cellsName, "leave", "([J)V", false);
      return code.instructions;
    }

    /** Bytecode that adds one to a counter, given the local that {@link #load} filled. */
    InsnList increment(int local, int index) {
      return increment(local, index, 1);
    }

    synchronized InsnList increment(int local, int index, long amount) {
      reach(index);
      MethodNode code = new MethodNode();
      InstructionAdapter out = new InstructionAdapter(code);
      out.visitVarInsn(Opcodes.ALOAD, local);
      out.iconst(index);
      add(out, amount);
      return code.instructions;
    }

    /** Bytecode that adds one to the counter whose index is in another local. */
    InsnList incrementAt(int local, int indexLocal) {
      MethodNode code = new MethodNode();
      InstructionAdapter out = new InstructionAdapter(code);
      out.visitVarInsn(Opcodes.ALOAD, local);
      out.visitVarInsn(Opcodes.ILOAD, indexLocal);
      add(out, 1);
      return code.instructions;
    }

    private void add(InstructionAdapter out, long amount) {
      out.dup2();
      out.aload(Type.LONG_TYPE);
      out.lconst(amount);
      out.add(Type.LONG_TYPE);
      out.astore(Type.LONG_TYPE);
    }
  }
}

package dev.hotline.agent.code;

import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassFiles;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import dev.hotline.format.ThreadRole;
import dev.hotline.format.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Describes every class on a sampled stack once, and stores the class files of the hot ones. */
final class ClassRecorder {
  // Past this the recorder forgets, and at worst describes a class again.
  private static final int MAX_CLASSES = 20_000;

  private final Supplier<Class<?>[]> loadedClasses;
  private final Budget budget;
  private final List<Method> hotMethods = new ArrayList<>();
  private final Map<String, Seen> seen = new HashMap<>();
  private final Map<String, Seen> pending = new HashMap<>();

  ClassRecorder(Supplier<Class<?>[]> loadedClasses, Budget budget) {
    this.loadedClasses = loadedClasses;
    this.budget = budget;
  }

  void record(Window window, BlockSink out) throws IOException {
    StackTree stacks = window.stacks();
    BitSet visited = new BitSet();
    for (Sum sum : window.sums()) {
      if (!sum.thread().startsWith(ThreadRole.AGENT_PREFIX)) {
        noteInnermost(stacks, sum);
        for (int s = sum.stack(); s != StackTree.EMPTY && !visited.get(s); s = stacks.caller(s)) {
          visited.set(s);
          note(stacks.frame(s).method().className(), 0);
        }
      }
    }
    writePending(out);
  }

  /** Credits the method that was running, and those into which it was inlined. */
  private void noteInnermost(StackTree stacks, Sum sum) {
    for (int s = sum.stack(); s != StackTree.EMPTY; s = stacks.caller(s)) {
      Frame frame = stacks.frame(s);
      note(frame.method().className(), sum.count());
      if (frame.kind().isPhysical()) {
        return;
      }
    }
  }

  /** Describes classes now, whether or not they have been sampled. */
  void describe(Collection<String> classNames, BlockSink out) throws IOException {
    classNames.forEach(name -> note(name, 0));
    writePending(out);
  }

  /** Has a class file stored with the next window, since stored machine code was made from it. */
  void require(String className) {
    note(className, Integer.MAX_VALUE);
  }

  /** Has the classes that these methods refer to stored with the next window. */
  void requireReferences(List<Method> methods) {
    hotMethods.addAll(methods);
  }

  /** Credits a class with samples, which count towards storing its class file. */
  private void note(String className, long samples) {
    if (className.isEmpty()) {
      return;
    }
    Seen state = seen.computeIfAbsent(className, name -> new Seen());
    state.samples += samples;
    if (!state.described || (samples > 0 && wantsBytes(state))) {
      pending.put(className, state);
    }
  }

  private boolean wantsBytes(Seen state) {
    return !state.settled && budget.admits(state.samples);
  }

  private void writePending(BlockSink out) throws IOException {
    if (pending.isEmpty() && hotMethods.isEmpty()) {
      return;
    }
    LoadedClasses loaded = new LoadedClasses(loadedClasses.get());
    References.of(hotMethods, loaded).forEach(this::require);
    hotMethods.clear();
    List<Map.Entry<String, Seen>> hottestFirst = new ArrayList<>(pending.entrySet());
    hottestFirst.sort((a, b) -> Long.compare(b.getValue().samples, a.getValue().samples));
    for (Map.Entry<String, Seen> entry : hottestFirst) {
      Seen state = entry.getValue();
      boolean store = wantsBytes(state);
      for (Class<?> type : loaded.named(entry.getKey())) {
        write(type, loaded.fileOf(type), !state.described, store, out);
      }
      state.described = true;
      state.settled |= store;
    }
    pending.clear();
    if (seen.size() > MAX_CLASSES) {
      seen.clear();
    }
  }

  private void write(Class<?> type, byte[] bytes, boolean describe, boolean store, BlockSink out)
      throws IOException {
    String origin = LoadedClasses.originOf(type);
    ClassBytes file = new ClassBytes(type.getName(), bytes);
    if (describe) {
      out.write(
          bytes.length == 0
              ? new ClassInfo(type.getName(), "", "", origin, 0, Set.of())
              : ClassFiles.describe(file, origin));
    }
    if (store && bytes.length > 0) {
      out.write(file);
      budget.spend(bytes.length);
    }
  }

  private static final class Seen {
    private long samples;
    private boolean described;

    // Its class file is stored, or cannot be had.
    private boolean settled;
  }
}

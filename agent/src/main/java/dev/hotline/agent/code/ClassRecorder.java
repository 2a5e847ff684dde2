package dev.hotline.agent.code;

import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassFiles;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import dev.hotline.format.ThreadRole;
import dev.hotline.format.Window;
import java.io.IOException;
import java.io.InputStream;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.BitSet;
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
      if (frame.kind().isJava() && frame.kind() != FrameKind.INLINED) {
        return;
      }
    }
  }

  /** Has a class file stored with the next window, since stored machine code was made from it. */
  void require(String className) {
    note(className, Integer.MAX_VALUE);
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
    if (pending.isEmpty()) {
      return;
    }
    // One name may stand for several classes, from different loaders.
    Map<String, List<Class<?>>> classes = new HashMap<>();
    for (Class<?> type : loadedClasses.get()) {
      if (pending.containsKey(type.getName())) {
        classes.computeIfAbsent(type.getName(), name -> new ArrayList<>()).add(type);
      }
    }
    List<Map.Entry<String, Seen>> hottestFirst = new ArrayList<>(pending.entrySet());
    hottestFirst.sort((a, b) -> Long.compare(b.getValue().samples, a.getValue().samples));
    for (Map.Entry<String, Seen> entry : hottestFirst) {
      Seen state = entry.getValue();
      boolean store = wantsBytes(state);
      for (Class<?> type : classes.getOrDefault(entry.getKey(), List.of())) {
        write(type, !state.described, store, out);
      }
      state.described = true;
      state.settled |= store;
    }
    pending.clear();
    if (seen.size() > MAX_CLASSES) {
      seen.clear();
    }
  }

  private void write(Class<?> type, boolean describe, boolean store, BlockSink out)
      throws IOException {
    String origin = originOf(type);
    byte[] bytes = read(type, origin);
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

  private static String originOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source != null && source.getLocation() != null) {
      // A URL may carry a password.
      return source.getLocation().toString().replaceFirst("//[^/]*@", "//");
    }
    return type.getModule().getLayer() == ModuleLayer.boot()
        ? "jrt:/" + type.getModule().getName()
        : "";
  }

  /** Asks the loader, since retransforming a class to read it would discard its compiled code. */
  private static byte[] read(Class<?> type, String origin) {
    if (origin.contains("http:") || origin.contains("https:") || origin.contains("ftp:")) {
      return new byte[0]; // The agent opens no socket.
    }
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in == null ? new byte[0] : in.readAllBytes();
    } catch (IOException | RuntimeException | LinkageError e) {
      return new byte[0]; // The loader is the application's code, and may be closed by now.
    }
  }

  private static final class Seen {
    private long samples;
    private boolean described;

    // Its class file is stored, or cannot be had.
    private boolean settled;
  }
}

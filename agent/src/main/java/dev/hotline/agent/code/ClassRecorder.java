package dev.hotline.agent.code;

import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassFiles;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Method;
import dev.hotline.format.OwnMap;
import dev.hotline.format.PairIds;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Describes every class on a sampled stack once, and stores the class files of the hot ones. A
 * sample gives only a name, so each class that any loader has under that name counts as sampled.
 */
final class ClassRecorder {
  private static final String ENTRY = "dev.hotline.agent.Agent";

  // Past this the recorder forgets, and at worst describes a class again.
  private static final int MAX_CLASSES = 20_000;

  // A program that keeps loading one class anew must not keep us reading it.
  private static final int MAX_READS_OF_A_NAME = 64;
  private static final int DESCRIBED = 0;
  private static final int STORED = 1;

  private final Supplier<Class<?>[]> loadedClasses;
  private final Budget budget;
  private final List<Method> hotMethods = new ArrayList<>();
  private final Map<String, Seen> seen = new OwnMap<>();
  private final List<Seen> noted = new ArrayList<>();

  // Hashes, so that no class is kept from being unloaded.
  private PairIds handledClasses = new PairIds();
  private PairIds writtenFiles = new PairIds();
  private boolean first = true;

  ClassRecorder(Supplier<Class<?>[]> loadedClasses, Budget budget) {
    this.loadedClasses = loadedClasses;
    this.budget = budget;
  }

  void record(StackTree stacks, List<Sum> sums, BlockSink out) throws IOException {
    boolean[] ours = stacksOfPremain(stacks);
    boolean[] visited = new boolean[stacks.size()];
    boolean[] sampled = new boolean[stacks.frames().size()];
    long[] samples = new long[sampled.length];
    for (Sum sum : sums) {
      if (!ours[sum.stack()]) {
        creditInnermost(stacks, sum, samples);
        for (int s = sum.stack(); s != StackTree.EMPTY && !visited[s]; s = stacks.caller(s)) {
          visited[s] = true;
          sampled[stacks.frameId(s)] = true;
        }
      }
    }
    for (int frame = 0; frame < sampled.length; frame++) {
      if (sampled[frame]) {
        note(stacks.frames().get(frame).method().className(), samples[frame]);
      }
    }
    writeNoted(out);
  }

  /** The program's main thread runs the agent's start, of which no view shows a line. */
  private boolean[] stacksOfPremain(StackTree stacks) {
    boolean[] ours = new boolean[stacks.size()];
    for (int s = 1; first && s < ours.length; s++) {
      ours[s] = ours[stacks.caller(s)] || stacks.frame(s).method().className().equals(ENTRY);
    }
    first = false;
    return ours;
  }

  /** Credits the method that was running, and those into which it was inlined. */
  private static void creditInnermost(StackTree stacks, Sum sum, long[] samplesByFrame) {
    for (int s = sum.stack(); s != StackTree.EMPTY; s = stacks.caller(s)) {
      samplesByFrame[stacks.frameId(s)] += sum.count();
      if (stacks.frame(s).kind().isPhysical()) {
        return;
      }
    }
  }

  /** Describes classes now, whether or not they have been sampled. */
  void describe(Collection<String> classNames, BlockSink out) throws IOException {
    classNames.forEach(name -> note(name, 0));
    writeNoted(out);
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
    Seen state = seen.get(className);
    if (state == null) {
      state = new Seen(className);
      seen.put(className, state);
    }
    state.samples += samples;
    if (!state.noted) {
      state.noted = true;
      noted.add(state);
    }
  }

  private void writeNoted(BlockSink out) throws IOException {
    if (noted.isEmpty() && hotMethods.isEmpty()) {
      return;
    }
    LoadedClasses loaded = new LoadedClasses(loadedClasses.get());
    if (!hotMethods.isEmpty()) {
      References.of(hotMethods, loaded).forEach(this::require);
      hotMethods.clear();
    }
    noted.sort((a, b) -> Long.compare(b.samples, a.samples));
    for (Seen state : noted) {
      state.noted = false;
      boolean store = budget.admits(state.samples);
      for (Class<?> type : loaded.named(state.name)) {
        long identity = (long) state.name.hashCode() << 32 | System.identityHashCode(type);
        boolean known = has(handledClasses, identity, DESCRIBED);
        boolean describe = !known && state.reads < MAX_READS_OF_A_NAME;
        if (describe || (known && store && !has(handledClasses, identity, STORED))) {
          state.reads += describe ? 1 : 0;
          write(type, loaded.fileOf(type), store, out);
          // Only now, so that what a full heap has prevented is tried again.
          handledClasses.id(identity, DESCRIBED);
          handledClasses.id(identity, store ? STORED : DESCRIBED);
        }
      }
    }
    noted.clear();
    if (seen.size() > MAX_CLASSES) {
      seen.clear();
      handledClasses = new PairIds();
      writtenFiles = new PairIds();
    }
  }

  /** Classes with one name and the same bytes are written as one. */
  private void write(Class<?> type, byte[] bytes, boolean store, BlockSink out) throws IOException {
    ClassBytes file = new ClassBytes(type.getName(), bytes);
    long hash = file.hash();
    long name = (long) type.getName().hashCode() << 1;
    if (!has(writtenFiles, hash, name + DESCRIBED)) {
      String origin = LoadedClasses.originOf(type);
      out.write(
          bytes.length == 0
              ? new ClassInfo(type.getName(), "", "", origin, 0, Set.of())
              : ClassFiles.describe(file, origin));
      writtenFiles.id(hash, name + DESCRIBED);
    }
    if (store && bytes.length > 0 && !has(writtenFiles, hash, name + STORED)) {
      out.write(file);
      writtenFiles.id(hash, name + STORED);
      budget.spend(bytes.length);
    }
  }

  private static boolean has(PairIds pairs, long first, long second) {
    return pairs.find(first, second) != PairIds.NONE;
  }

  private static final class Seen {
    private final String name;
    private long samples;
    private int reads;
    private boolean noted;

    Seen(String name) {
      this.name = name;
    }
  }
}

package dev.hotline.agent.code;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassFiles;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Sum;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.OwnMap;
import dev.hotline.util.PairIds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Describes every class on a sampled stack once, and stores the class files of the hot ones. A
 * sample gives only a name, so each class that any loader has under that name counts as sampled.
 */
final class ClassRecorder {

  // Past this the recorder forgets, and at worst describes a class again.
  private static final int MAX_CLASSES = 20_000;

  // A program that keeps loading one class anew must not keep us reading it.
  private static final int MAX_READS_OF_A_NAME = 64;
  // How much is written of a class, each with those before it.
  private static final int NAMED = 0;
  private static final int DESCRIBED = 1;
  private static final int STORED = 2;

  private final Supplier<Class<?>[]> loadedClasses;
  private final CodeBudget budget;
  private final boolean hasLibrary = Jvmti.isLoaded();
  private final List<Method> hotMethods = new ArrayList<>();
  private final Map<String, Seen> seen = new OwnMap<>();
  private final List<Seen> noted = new ArrayList<>();

  private Function<Class<?>, byte @Nullable []> rewritten = type -> null;
  // Hashes, so that no class is kept from being unloaded.
  private PairIds handledClasses = new PairIds();
  private PairIds writtenFiles = new PairIds();

  ClassRecorder(Supplier<Class<?>[]> loadedClasses, CodeBudget budget) {
    this.loadedClasses = loadedClasses;
    this.budget = budget;
  }

  void prefer(Function<Class<?>, byte @Nullable []> files) {
    rewritten = files;
  }

  /** The {@code callers} are the classes of frames that these stacks may lack. */
  void record(StackTree stacks, List<Sum> sums, Collection<String> callers, BlockSink out)
      throws IOException {
    boolean[] visited = new boolean[stacks.size()];
    boolean[] sampled = new boolean[stacks.frames().size()];
    long[] samples = new long[sampled.length];
    for (Sum sum : sums) {
      creditInnermost(stacks, sum, samples);
      for (int s = sum.stack(); s != StackTree.EMPTY && !visited[s]; s = stacks.caller(s)) {
        visited[s] = true;
        sampled[stacks.frameId(s)] = true;
      }
    }
    for (int frame = 0; frame < sampled.length; frame++) {
      if (sampled[frame]) {
        note(stacks.frames().get(frame).method().className(), samples[frame]);
      }
    }
    describe(callers, out);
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
    // No view shows a line of the agent's own, and the JVM's glue has none.
    if (className.isEmpty()
        || className.startsWith("dev.hotline.agent.")
        || className.contains("$$Lambda")
        || className.startsWith("java.lang.invoke.LambdaForm$")) {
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
    try (ClassFileFinder sources = new ClassFileFinder()) {
      Map<Class<?>, byte[]> scanned = new OwnMap<>();
      if (!hotMethods.isEmpty()) {
        ReferencedClasses.of(
                hotMethods, loaded, type -> scanned.computeIfAbsent(type, sources::read))
            .forEach(this::require);
        hotMethods.clear();
      }
      Function<Class<?>, byte[]> files =
          type -> {
            byte[] own = rewritten.apply(type);
            byte[] bytes = own != null ? own : scanned.remove(type);
            return bytes == null ? sources.read(type) : bytes;
          };
      for (Seen state : budget.inOrder(noted, it -> it.samples)) {
        state.noted = false;
        for (Class<?> type : loaded.named(state.name)) {
          handle(type, state, files, out);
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

  private void handle(Class<?> type, Seen state, Function<Class<?>, byte[]> files, BlockSink out)
      throws IOException {
    long identity = (long) state.name.hashCode() << 32 | System.identityHashCode(type);
    boolean store = budget.admits(state.samples);
    if (has(handledClasses, identity, store ? STORED : DESCRIBED)) {
      return;
    }
    String origin = ClassFileFinder.originOf(type);
    // The JDK has one version of a class and no source maps, so for a caller the JVM knows enough.
    boolean mereCaller =
        state.samples == 0
            && hasLibrary
            && (origin.startsWith("jrt:/java.") || origin.startsWith("jrt:/jdk."));
    boolean hidden = hasLibrary && type.getName().contains("/"); // It has no file to read.
    int level = hidden ? NAMED : store ? STORED : mereCaller ? NAMED : DESCRIBED;
    boolean known = has(handledClasses, identity, NAMED);
    if (has(handledClasses, identity, level) || (!known && state.reads >= MAX_READS_OF_A_NAME)) {
      return;
    }
    state.reads += known ? 0 : 1;
    if (level == NAMED) {
      String source = Jvmti.sourceFileOf(type);
      write(new ClassInfo(state.name, source == null ? "" : source, "", origin, 0, Set.of()), out);
    } else {
      write(ClassFiles.keep(state.name, files.apply(type), origin), level == STORED, out);
    }
    // Only now, so that what a full heap has prevented is tried again.
    for (int done = NAMED; done <= level; done++) {
      handledClasses.id(identity, done);
    }
  }

  private void write(ClassFiles.Kept kept, boolean store, BlockSink out) throws IOException {
    write(kept.info(), out);
    long name = (long) kept.info().name().hashCode() << 2 | STORED;
    if (store && kept.file().isPresent() && !has(writtenFiles, kept.info().hash(), name)) {
      out.write(kept.file().get());
      writtenFiles.id(kept.info().hash(), name);
      budget.spend(kept.file().get().bytes().length);
    }
  }

  /** Classes with one name and the same bytes are written as one. */
  private void write(ClassInfo info, BlockSink out) throws IOException {
    long name = (long) info.name().hashCode() << 2 | DESCRIBED;
    if (!has(writtenFiles, info.hash(), name)) {
      out.write(info);
      writtenFiles.id(info.hash(), name);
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

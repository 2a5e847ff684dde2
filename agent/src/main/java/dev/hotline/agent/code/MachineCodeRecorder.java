package dev.hotline.agent.code;

import dev.hotline.format.BlockSink;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.Method;
import dev.hotline.format.Sum;
import dev.hotline.format.ThreadRole;
import dev.hotline.format.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Stores the compiled code that was sampled, hottest first, with the classes inlined into it. */
final class MachineCodeRecorder {
  // Past this the recorder forgets the samples that it has counted. No code is stored twice.
  private static final int MAX_PIECES = 50_000;

  // A replay makes the JVM walk its whole code cache.
  private static final long REPLAY_NANOS = TimeUnit.SECONDS.toNanos(30);

  // Below this, no line of the code would stand out however well its samples were placed.
  private static final int HOT_SAMPLES = 32;
  private static final int MAX_WAITING = 2_000;

  private final Budget budget;
  private final ClassRecorder classes;
  private final Map<Long, Long> samplesByCode = new HashMap<>();
  private final Map<Long, List<Method>> notYetHot = new HashMap<>();
  private long nextReplay = System.nanoTime();
  private boolean stubsReplayed;

  MachineCodeRecorder(Budget budget, ClassRecorder classes) {
    this.budget = budget;
    this.classes = classes;
  }

  void record(Window window, BlockSink out) throws IOException {
    if (samplesByCode.size() > MAX_PIECES) {
      samplesByCode.clear();
    }
    if (notYetHot.size() > MAX_WAITING) {
      notYetHot.clear();
    }
    Map<Long, Sum> sampled = new LinkedHashMap<>();
    for (Sum sum : window.sums()) {
      if (sum.code() != Sum.NONE
          && sum.code() != Sum.COARSE
          && !sum.thread().startsWith(ThreadRole.AGENT_PREFIX)) {
        sampled.put(sum.code(), sum);
        samplesByCode.put(sum.code(), samplesOf(sum) + sum.count());
      }
    }
    List<Sum> hottestFirst = new ArrayList<>(sampled.values());
    hottestFirst.sort((a, b) -> Long.compare(samplesOf(b), samplesOf(a)));
    store(hottestFirst, out);
    if (System.nanoTime() - nextReplay >= 0 && Jvmti.missed()) {
      Jvmti.replayCode();
      nextReplay = System.nanoTime() + REPLAY_NANOS;
      store(hottestFirst, out);
    }
    if (!sampled.isEmpty()) {
      storeStubs(out);
    }
  }

  private long samplesOf(Sum sum) {
    return samplesByCode.getOrDefault(sum.code(), 0L);
  }

  private void store(List<Sum> pieces, BlockSink out) throws IOException {
    for (Sum piece : pieces) {
      byte[] bytes =
          budget.admits(samplesOf(piece))
              ? Jvmti.take(piece.address(), Math.abs(piece.code()))
              : null;
      if (bytes != null) {
        Copies copy = new Copies(bytes);
        CompiledCode code = copy.readCode(piece.code());
        out.write(code);
        budget.spend(code.storedSize());
        for (Method method : copy.methods()) {
          classes.require(method.className());
        }
        notYetHot.put(piece.code(), copy.methods());
      }
      List<Method> hot = samplesOf(piece) >= HOT_SAMPLES ? notYetHot.remove(piece.code()) : null;
      if (hot != null) {
        classes.requireReferences(hot);
      }
    }
  }

  private void storeStubs(BlockSink out) throws IOException {
    if (!stubsReplayed) {
      stubsReplayed = true;
      Jvmti.replayStubs();
    }
    byte[] stubs = Jvmti.takeStubs();
    if (stubs != null && stubs.length > 0 && budget.admits(Long.MAX_VALUE)) {
      out.write(new Copies(stubs).readStubs());
      budget.spend(stubs.length);
    }
  }
}

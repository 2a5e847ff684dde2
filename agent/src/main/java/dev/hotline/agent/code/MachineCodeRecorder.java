package dev.hotline.agent.code;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.BlockSink;
import dev.hotline.format.CopiedCode;
import dev.hotline.format.Stubs;
import dev.hotline.format.Sum;
import dev.hotline.stack.Method;
import dev.hotline.util.PairIds;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** Stores the compiled code that was sampled, hottest first, with the classes inlined into it. */
final class MachineCodeRecorder {
  // Past this the recorder forgets the samples that it has counted. No code is stored twice.
  private static final int MAX_PIECES = 30_000;

  // A replay makes the JVM walk its whole code cache.
  private static final long REPLAY_NANOS = TimeUnit.SECONDS.toNanos(30);

  // Below this, no line of the code would stand out however well its samples were placed.
  private static final int HOT_SAMPLES = 32;

  // About 5 MB of the program's heap.
  private static final int MAX_WAITING_METHODS = 20_000;

  private final CodeBudget budget;
  private final ClassRecorder classes;
  private final List<Piece> pieces = new ArrayList<>();
  private final Queue<Piece> waiting = new ArrayDeque<>();
  private PairIds pieceIds = new PairIds();
  private int waitingMethods;
  private long windows;
  private long nextReplay = System.nanoTime();
  private boolean stubsReplayed;

  MachineCodeRecorder(CodeBudget budget, ClassRecorder classes) {
    this.budget = budget;
    this.classes = classes;
  }

  void record(List<Sum> sums, BlockSink out) throws IOException {
    if (pieces.size() > MAX_PIECES) {
      pieceIds = new PairIds();
      pieces.clear();
    }
    windows++;
    List<Piece> sampled = new ArrayList<>();
    for (Sum sum : sums) {
      if (sum.code() != Sum.NONE && sum.code() != Sum.COARSE) {
        count(sum, sampled);
      }
    }
    sampled = budget.inOrder(sampled, piece -> piece.samples);
    store(sampled, out);
    if (System.nanoTime() - nextReplay >= 0 && Jvmti.missed()) {
      Jvmti.replayCode();
      nextReplay = System.nanoTime() + REPLAY_NANOS;
      store(sampled, out);
    }
    if (!sampled.isEmpty()) {
      storeStubs(out);
    }
  }

  private void count(Sum sum, List<Piece> sampled) {
    int id = pieceIds.id(0, sum.code());
    // A full heap may have left an earlier id without its piece.
    while (pieces.size() <= id) {
      pieces.add(new Piece(pieceIds.second(pieces.size())));
    }
    Piece piece = pieces.get(id);
    piece.address = sum.address();
    piece.samples += sum.count();
    if (piece.lastWindow != windows) {
      piece.lastWindow = windows;
      sampled.add(piece);
    }
  }

  private void store(List<Piece> hottestFirst, BlockSink out) throws IOException {
    for (Piece piece : hottestFirst) {
      if (!piece.stored && budget.admits(piece.samples)) {
        take(piece, out);
      }
      if (piece.samples >= HOT_SAMPLES && piece.stored && !piece.followed) {
        piece.followed = true;
        classes.requireReferences(piece.methods);
      }
    }
  }

  private void take(Piece piece, BlockSink out) throws IOException {
    byte[] bytes = Jvmti.take(piece.address, Math.abs(piece.code));
    if (bytes == null) {
      return;
    }
    CopiedCode copy = new CopiedCode(piece.code, bytes);
    out.write(copy);
    budget.spend(bytes.length);
    piece.stored = true;
    piece.methods = copy.methods();
    for (Method method : piece.methods) {
      classes.require(method.className());
    }
    waiting.add(piece);
    waitingMethods += piece.methods.size();
    while (waitingMethods > MAX_WAITING_METHODS) {
      Piece oldest = waiting.remove();
      waitingMethods -= oldest.methods.size();
      oldest.methods = List.of();
    }
  }

  private void storeStubs(BlockSink out) throws IOException {
    if (!stubsReplayed) {
      stubsReplayed = true;
      Jvmti.replayStubs();
    }
    byte[] stubs = Jvmti.takeStubs();
    if (stubs != null && stubs.length > 0 && budget.admits(Long.MAX_VALUE)) {
      out.write(Stubs.of(stubs));
      budget.spend(stubs.length);
    }
  }

  /** What is known of one piece of sampled code. */
  private static final class Piece {
    private final long code;
    private long address;
    private long samples;
    private long lastWindow;
    private boolean stored;
    private boolean followed;

    // Kept for when it turns out to be hot, unless too much has been stored since.
    private List<Method> methods = List.of();

    Piece(long code) {
      this.code = code;
    }
  }
}

package dev.hotline.format;

import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** Random blocks, and their content as text that does not come from the encoder. */
final class Blocks {
  private static final List<String> TEXTS =
      List.of("", "a.B$C", "gr\u00f6\u00dfe \ud83d\udd25", "x\ny\0");

  private Blocks() {}

  static List<Block> oneOfEach(Random random) {
    byte[] bytes = new byte[random.nextInt(200)];
    random.nextBytes(bytes);
    return List.of(
        new Run().with(Fact.ENGINE, text(random)).with(Fact.PID, random.nextInt(1 << 22)),
        new ClassInfo(
            text(random),
            text(random),
            text(random),
            text(random),
            random.nextLong(),
            Set.of("n", text(random))),
        new ClassBytes(text(random), bytes),
        window(random),
        new Status(size(random), size(random), size(random), size(random), random.nextBoolean()));
  }

  static Window window(Random random) {
    WindowBuilder window = new WindowBuilder(0, (address, nanos, stack) -> address >>> 8);
    for (int samples = random.nextInt(12); samples > 0; samples--) {
      Frame[] stack = new Frame[random.nextInt(5)];
      Arrays.setAll(stack, i -> frame(random));
      window.accept(
          size(random), Event.CPU, text(random), stack, size(random) >>> 14, random.nextLong());
    }
    return window.build();
  }

  static String describe(Block block) {
    if (block instanceof Run run) {
      return Arrays.stream(Fact.values()).map(run::text).toList().toString();
    } else if (block instanceof ClassInfo c) {
      return row(
          c.name(),
          c.sourceFile(),
          c.smap(),
          c.origin(),
          c.hash(),
          new TreeSet<>(c.nativeMethods()));
    } else if (block instanceof ClassBytes c) {
      return row(c.name(), Arrays.toString(c.bytes()));
    } else if (block instanceof Status s) {
      return row(s.elapsedNanos(), s.cpuNanos(), s.lost(), s.gapNanos(), s.ended());
    }
    Window window = (Window) block;
    return window.sums().stream().map(sum -> describe(sum, window.stacks())).toList().toString();
  }

  private static String describe(Sum sum, StackTree stacks) {
    List<String> frames = new ArrayList<>();
    for (int stack = sum.stack(); stack != StackTree.EMPTY; stack = stacks.caller(stack)) {
      Frame frame = stacks.frame(stack);
      frames.add(row(frame.method(), frame.bci(), frame.line(), frame.kind()));
    }
    return row(
        sum.slice(),
        sum.event(),
        sum.thread(),
        frames,
        sum.address(),
        sum.code(),
        sum.count(),
        sum.weight());
  }

  private static String row(Object... fields) {
    return Arrays.toString(fields);
  }

  private static Frame frame(Random random) {
    FrameKind kind = FrameKind.values()[random.nextInt(FrameKind.values().length)];
    return new Frame(
        new Method(text(random), text(random), text(random)),
        random.nextInt(3) - 1,
        random.nextInt(70_000),
        kind);
  }

  private static String text(Random random) {
    return TEXTS.get(random.nextInt(TEXTS.size()));
  }

  /** Of any magnitude, and never negative. */
  private static long size(Random random) {
    return random.nextLong() >>> (1 + random.nextInt(63));
  }
}

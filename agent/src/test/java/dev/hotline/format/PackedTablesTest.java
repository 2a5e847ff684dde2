package dev.hotline.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The tables of primitives, against the JDK's collections, at sizes that span several pages. */
class PackedTablesTest {
  private static final int STEPS = 30_000;

  @Property(seed = "1", tries = 5)
  void pairsAreNumberedInTheOrderOfTheirFirstComing(@ForAll long seed) {
    Random random = new Random(seed);
    PairIds pairs = new PairIds();
    Map<List<Long>, Integer> expected = new HashMap<>();
    for (int step = 0; step < STEPS; step++) {
      long first = (long) (random.nextInt(200) - 100) << 32;
      long second = random.nextInt(200) - 100;
      List<Long> pair = List.of(first, second);

      assertThat(pairs.find(first, second)).isEqualTo(expected.getOrDefault(pair, PairIds.NONE));
      expected.putIfAbsent(pair, expected.size());
      assertThat(pairs.id(first, second)).isEqualTo(expected.get(pair));
    }
    expected.forEach(
        (pair, id) -> assertThat(List.of(pairs.first(id), pairs.second(id))).isEqualTo(pair));
  }

  @Property(seed = "1", tries = 5)
  void equalStacksHaveOneIdAndOthersDoNot(@ForAll long seed) {
    Random random = new Random(seed);
    StackTree.Builder builder = new StackTree.Builder();
    Map<List<Integer>, Integer> expected = new HashMap<>();
    for (int step = 0, stack = 0; step < STEPS; step++) {
      int caller = random.nextInt(3) == 0 ? random.nextInt(expected.size() + 1) : stack;
      int line = 1 + random.nextInt(4);
      stack = builder.push(caller, builder.frameId(frameAt(line)));

      expected.putIfAbsent(List.of(caller, line), expected.size() + 1);
      assertThat(stack).isEqualTo(expected.get(List.of(caller, line)));
    }
    StackTree tree = builder.build();
    expected.forEach((node, id) -> assertThat(nodeOf(tree, id)).isEqualTo(node));
  }

  @Property(seed = "1", tries = 20)
  void treesThatGrowFromOneDoNotSeeEachOther(@ForAll long seed) {
    // The last page is empty, nearly empty, or nearly full.
    int size = 8190 + new Random(seed).nextInt(5);
    StackTree base = chain(new StackTree.Builder(), 0, size - 1, 1);
    List<StackTree> grown = new ArrayList<>();
    for (int line = 2; line <= 3; line++) {
      StackTree.Builder builder = new StackTree.Builder(base);
      builder.frameId(frameAt(2)); // Or both new frames get one id, and their nodes are equal.
      grown.add(chain(builder, size - 1, 10, line));
    }

    assertThat(base.size()).isEqualTo(size);
    for (int stack = size - 2; stack < size + 10; stack++) {
      assertThat(nodeOf(grown.get(0), stack)).containsExactly(stack - 1, stack < size ? 1 : 2);
      assertThat(nodeOf(grown.get(1), stack)).containsExactly(stack - 1, stack < size ? 1 : 3);
    }
  }

  private static StackTree chain(StackTree.Builder builder, int caller, int length, int line) {
    for (int i = 0, stack = caller; i < length; i++) {
      stack = builder.push(stack, builder.frameId(frameAt(line)));
    }
    return builder.build();
  }

  private static List<Integer> nodeOf(StackTree tree, int stack) {
    return List.of(tree.caller(stack), tree.frame(stack).line());
  }

  private static Frame frameAt(int line) {
    return new Frame(new Method("A", "f", "()V"), 0, line, FrameKind.C2);
  }
}

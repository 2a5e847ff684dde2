package dev.hotline.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DigraphTest {
  private static final int NODES = 9;

  @Property(seed = "1", tries = 200)
  void aNodesDominatorsAreThoseWithoutWhichItCannotBeReached(@ForAll long seed) {
    Random random = new Random(seed);
    int[][] successors = new int[NODES][];
    Arrays.setAll(successors, node -> random.ints(1 + random.nextInt(2), 0, NODES).toArray());
    Digraph graph = new Digraph(successors);

    for (int node : reached(successors, Digraph.NONE).stream().toArray()) {
      assertThat(
              IntStream.iterate(graph.dominator(node), at -> at != Digraph.NONE, graph::dominator))
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, NODES)
                  .filter(gone -> gone != node && !reached(successors, gone).get(node))
                  .boxed()
                  .toList());
    }
  }

  private static BitSet reached(int[][] successors, int gone) {
    BitSet reached = new BitSet();
    reached.set(0, gone != 0);
    for (int round = 0; round < NODES; round++) {
      for (int node : reached.stream().toArray()) {
        IntStream.of(successors[node]).filter(next -> next != gone).forEach(reached::set);
      }
    }
    return reached;
  }
}

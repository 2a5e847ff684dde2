package dev.hotline.annotator.attribution.align;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Steps that are linked to each other, and otherwise only to anchors. Their chances are found
 * together, by belief propagation: each step tells its neighbours what it would make of their
 * sites.
 */
final class Region {
  private static final int MAX_SWEEPS = 8;
  private static final double SETTLED = 0.002;
  private static final double SURE_ENOUGH = 0.7;

  // No message rules a site out for good, and no product of them gets too small for a double.
  private static final double LEAST = 1e-12;

  /** A link between two steps of the region, with its odds for each pair of their sites. */
  static final class Edge {
    final Link link;
    final Node from;
    final Node to;
    final double[] odds;
    final double[] toFrom;
    final double[] toTo;

    private Edge(Link link, Node from, Node to, Costs costs) {
      this.link = link;
      this.from = from;
      this.to = to;
      this.toFrom = new double[from.choices.sites.length];
      this.toTo = new double[to.choices.sites.length];
      this.odds = new double[toFrom.length * toTo.length];
      for (int i = 0, at = 0; i < toFrom.length; i++) {
        for (int j = 0; j < toTo.length; j++) {
          odds[at++] = costs.odds(link, from.choices.sites[i], to.choices.sites[j], effort());
        }
      }
    }

    Costs.Effort effort() {
      return toFrom.length <= toTo.length ? Costs.Effort.FROM_FIRST : Costs.Effort.FROM_SECOND;
    }
  }

  record Node(int step, Candidates choices, List<Edge> edges) {}

  final List<Node> nodes = new ArrayList<>();
  final List<Edge> edges = new ArrayList<>();

  /** The same whichever of its steps it is begun from. */
  Region(int start, Anchors anchors, Links links, Shortlists shortlists, Costs costs) {
    Map<Integer, Node> byStep = new HashMap<>();
    // Outwards from the anchors, and on from a sure step before a doubtful one has its turn.
    for (Deque<Integer> turns = firstTurns(start, anchors, links); !turns.isEmpty(); ) {
      int step = turns.removeFirst();
      if (byStep.containsKey(step)) {
        continue;
      }
      Node node = new Node(step, shortlists.make(step), new ArrayList<>());
      byStep.put(step, node);
      nodes.add(node);
      boolean sure = node.choices.chances[0] >= SURE_ENOUGH;
      for (Link link : links.of(step)) {
        int other = link.other(step);
        Node earlier = byStep.get(other);
        if (earlier != null) {
          join(link, link.to == step ? earlier : node, link.to == step ? node : earlier, costs);
        } else if (anchors.of(other) == null && link.value != Link.NONE && sure) {
          turns.addFirst(other);
        } else if (anchors.of(other) == null) {
          turns.addLast(other);
        }
      }
    }
    nodes.sort((one, other) -> one.step - other.step);
  }

  private void join(Link link, Node from, Node to, Costs costs) {
    Edge edge = new Edge(link, from, to, costs);
    edges.add(edge);
    from.edges.add(edge);
    to.edges.add(edge);
  }

  /** The region's steps that share a value with an anchor, and then those that are next to one. */
  private static Deque<Integer> firstTurns(int start, Anchors anchors, Links links) {
    BitSet members = new BitSet();
    BitSet fed = new BitSet();
    BitSet near = new BitSet();
    members.set(start);
    for (Deque<Integer> pending = new ArrayDeque<>(List.of(start)); !pending.isEmpty(); ) {
      int step = pending.remove();
      for (Link link : links.of(step)) {
        int other = link.other(step);
        if (anchors.of(other) != null) {
          (link.value == Link.NONE ? near : fed).set(step);
        } else if (!members.get(other)) {
          members.set(other);
          pending.add(other);
        }
      }
    }
    Deque<Integer> turns = new ArrayDeque<>();
    for (BitSet some : List.of(fed, near)) {
      for (int step = some.nextSetBit(0); step >= 0; step = some.nextSetBit(step + 1)) {
        turns.add(step);
      }
    }
    turns.add(members.nextSetBit(0));
    return turns;
  }

  /** Works out the chances of every step's sites. */
  void solve() {
    for (Edge edge : edges) {
      Arrays.fill(edge.toFrom, 1);
      Arrays.fill(edge.toTo, 1);
    }
    double change = 1;
    for (int sweep = 0; sweep < MAX_SWEEPS && change > SETTLED; sweep++) {
      change = 0;
      for (int i = 0; i < nodes.size(); i++) {
        Node node = nodes.get(sweep % 2 == 0 ? i : nodes.size() - 1 - i);
        change = Math.max(change, gather(node));
        for (Edge edge : node.edges) {
          send(edge, edge.link.from == node.step);
        }
      }
      change = sweep == 0 && !edges.isEmpty() ? 1 : change;
    }
    nodes.forEach(Region::gather);
  }

  /** Returns the greatest change in a chance. */
  private static double gather(Node node) {
    double[] now = node.choices.odds.clone();
    Candidates.normalize(now);
    for (Edge edge : node.edges) {
      double[] message = edge.link.from == node.step ? edge.toFrom : edge.toTo;
      for (int i = 0; i < now.length; i++) {
        now[i] *= message[i];
      }
    }
    Candidates.normalize(now);
    double change = 0;
    for (int i = 0; i < now.length; i++) {
      change = Math.max(change, Math.abs(now[i] - node.choices.chances[i]));
      node.choices.chances[i] = now[i];
    }
    return change;
  }

  /** A step's message leaves out what it has heard from the receiver. */
  private static void send(Edge edge, boolean forwards) {
    double[] chances = (forwards ? edge.from : edge.to).choices.chances;
    double[] heard = forwards ? edge.toFrom : edge.toTo;
    double[] message = forwards ? edge.toTo : edge.toFrom;
    int ownStride = forwards ? message.length : 1;
    int otherStride = forwards ? 1 : chances.length;
    Arrays.fill(message, 0);
    for (int i = 0; i < chances.length; i++) {
      double own = chances[i] / heard[i];
      for (int j = 0, at = i * ownStride; j < message.length; j++, at += otherStride) {
        message[j] += own * edge.odds[at];
      }
    }
    Candidates.normalize(message);
    for (int j = 0; j < message.length; j++) {
      message[j] += LEAST;
    }
  }
}

package dev.hotline.annotator.attribution.tree;

import java.util.Arrays;

/** Finds the shortest ways from a site to those near it. It serves one tree. */
final class Distances {
  private static final int MAX_SITES = 96;

  // The sites to visit, in a linked list for each distance.
  private final int[] firstItems = new int[Reach.FAR];
  private final int[] nextItems = new int[4 * MAX_SITES];
  private final Site[] items = new Site[nextItems.length];
  private int itemCount;

  private final Site[] found = new Site[MAX_SITES];
  private final int[] distances = new int[MAX_SITES];
  private int search;

  /** Dijkstra's search. */
  Reach from(Site start, boolean forwards) {
    Arrays.fill(firstItems, 0);
    itemCount = 1;
    search++;
    push(start, 0, forwards);
    int count = 0;
    for (int distance = 0; distance < Reach.FAR && count < MAX_SITES; ) {
      int item = firstItems[distance];
      if (item == 0) {
        distance++;
        continue;
      }
      firstItems[distance] = nextItems[item];
      Site site = items[item];
      if (site.lastSearch != search) {
        site.lastSearch = search;
        found[count] = site;
        distances[count++] = distance;
        push(site, distance + lengthOf(site), forwards);
      }
    }
    return new Reach(Arrays.copyOf(found, count), distances);
  }

  private static int lengthOf(Site site) {
    Action action = site.action();
    return site.scope().isPlumbing() && action != Action.ATOMIC ? 0 : action.length();
  }

  /** Adds the neighbours of a site. */
  private void push(Site site, int distance, boolean forwards) {
    if (distance >= Reach.FAR) {
      return;
    }
    for (Site next : forwards ? Edges.next(site) : Edges.previous(site)) {
      if (next.lastSearch != search && itemCount < items.length) {
        items[itemCount] = next;
        nextItems[itemCount] = firstItems[distance];
        firstItems[distance] = itemCount++;
      }
    }
  }
}

package dev.hotline.annotator.attribution.tree;

import java.util.Arrays;

/** Finds the shortest ways from a site to those near it. It serves one tree. */
final class Distances {
  private static final int MAX_SITES = 96;

  // The sites to visit, in a linked list for each distance.
  private final int[] firstItems = new int[NearbySites.FAR];
  private final int[] nextItems = new int[4 * MAX_SITES];
  private final BytecodeSite[] items = new BytecodeSite[nextItems.length];
  private int itemCount;

  private final BytecodeSite[] found = new BytecodeSite[MAX_SITES];
  private final int[] distances = new int[MAX_SITES];
  private int search;

  /** Dijkstra's search. */
  NearbySites from(BytecodeSite start, boolean forwards) {
    Arrays.fill(firstItems, 0);
    itemCount = 1;
    search++;
    push(start, 0, forwards);
    int count = 0;
    for (int distance = 0; distance < NearbySites.FAR && count < MAX_SITES; ) {
      int item = firstItems[distance];
      if (item == 0) {
        distance++;
        continue;
      }
      firstItems[distance] = nextItems[item];
      BytecodeSite site = items[item];
      if (site.lastSearch != search) {
        site.lastSearch = search;
        found[count] = site;
        distances[count++] = distance;
        push(site, distance + lengthOf(site), forwards);
      }
    }
    return new NearbySites(Arrays.copyOf(found, count), distances);
  }

  private static int lengthOf(BytecodeSite site) {
    Action action = site.action();
    return site.scope().isPlumbing() && action != Action.ATOMIC ? 0 : action.length();
  }

  /** Adds the neighbours of a site. */
  private void push(BytecodeSite site, int distance, boolean forwards) {
    if (distance >= NearbySites.FAR) {
      return;
    }
    for (BytecodeSite next : forwards ? SiteEdges.next(site) : SiteEdges.previous(site)) {
      if (next.lastSearch != search && itemCount < items.length) {
        items[itemCount] = next;
        nextItems[itemCount] = firstItems[distance];
        firstItems[distance] = itemCount++;
      }
    }
  }
}

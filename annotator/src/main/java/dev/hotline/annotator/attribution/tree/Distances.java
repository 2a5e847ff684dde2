package dev.hotline.annotator.attribution.tree;

import java.util.Arrays;

/** Finds the shortest ways from a site to those near it. It serves one tree. */
final class Distances {
  private static final int MAX_SITES = 96;

  // The sites to visit, in a list for each distance. An item is a site, and the next item.
  private final int[] firstItems = new int[Reach.FAR];
  private final int[] nextItems = new int[4 * MAX_SITES];
  private final Site[] items = new Site[nextItems.length];
  private int itemCount;

  private final Site[] found = new Site[MAX_SITES];
  private byte[] entries = new byte[0];

  /** Dijkstra's search, with a bucket for each distance. */
  Reach from(Site start, boolean forwards) {
    Arrays.fill(firstItems, 0);
    itemCount = 1;
    for (Site first : forwards ? Edges.next(start) : Edges.previous(start)) {
      push(first, 0);
    }
    int count = 0;
    for (int distance = 0; distance < Reach.FAR && count < MAX_SITES; ) {
      int item = firstItems[distance];
      if (item == 0) {
        distance++;
        continue;
      }
      firstItems[distance] = nextItems[item];
      Site site = items[item];
      if (site.id() >= entries.length) {
        entries = Arrays.copyOf(entries, 2 * site.id() + MAX_SITES);
      }
      if (entries[site.id()] == 0) {
        entries[site.id()] = (byte) (Reach.FAR - distance);
        found[count++] = site;
        int beyond = distance + (site.scope().isPlumbing() && site.action() != Action.ATOMIC ? 0 : site.action().length());
        for (Site next : forwards ? Edges.next(site) : Edges.previous(site)) {
          push(next, beyond);
        }
      }
    }
    return take(Arrays.copyOf(found, count));
  }

  private void push(Site site, int distance) {
    if (distance < Reach.FAR && itemCount < items.length) {
      items[itemCount] = site;
      nextItems[itemCount] = firstItems[distance];
      firstItems[distance] = itemCount++;
    }
  }

  private Reach take(Site[] sites) {
    int least = Integer.MAX_VALUE;
    int most = -1;
    for (Site site : sites) {
      least = Math.min(least, site.id());
      most = Math.max(most, site.id());
    }
    byte[] taken = most < 0 ? new byte[0] : Arrays.copyOfRange(entries, least, most + 1);
    for (Site site : sites) {
      entries[site.id()] = 0;
    }
    return new Reach(sites, least, taken);
  }
}

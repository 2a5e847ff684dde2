package dev.hotline.annotator.attribution.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sites that lie near one, in one direction, with their distances from it. */
public final class NearbySites {
  /** The distance of a site that is not among them. */
  public static final int FAR = 63;

  private static final int ID_SHIFT = 6;

  private final BytecodeSite[] sites;

  // A hash table. An entry is a site's id, and below that how much less than FAR its distance is.
  private final int[] entries;
  private @Nullable List<BytecodeSite> stores;

  /** Takes a distance for each site, and keeps the array of the sites. */
  NearbySites(BytecodeSite[] sites, int[] distances) {
    this.sites = sites;
    this.entries = new int[Integer.highestOneBit(3 * sites.length + 2)];
    for (int i = 0; i < sites.length; i++) {
      entries[slotOf(sites[i].id())] = sites[i].id() << ID_SHIFT | (FAR - distances[i]);
    }
  }

  private int slotOf(int id) {
    int slot = id & (entries.length - 1);
    while (entries[slot] != 0 && entries[slot] >>> ID_SHIFT != id) {
      slot = (slot + 1) & (entries.length - 1);
    }
    return slot;
  }

  /** From the nearest to the farthest. Not to be changed. */
  public BytecodeSite[] sites() {
    return sites;
  }

  /** Those that store a field. */
  List<BytecodeSite> stores() {
    if (stores == null) {
      stores = new ArrayList<>();
      for (BytecodeSite site : sites) {
        if (site.action() == Action.PUT_FIELD) {
          stores.add(site);
        }
      }
    }
    return stores;
  }

  /** The sum of the lengths of the sites that lie between, on the shortest way. */
  public int distance(BytecodeSite site) {
    return FAR - (entries[slotOf(site.id())] & FAR);
  }
}

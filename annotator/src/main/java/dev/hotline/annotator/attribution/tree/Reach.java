package dev.hotline.annotator.attribution.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sites that lie near one, in one direction, with their distances from it. */
public final class Reach {
  /** The distance of a site that is not among them. */
  public static final int FAR = 63;

  private final Site[] sites;
  private final int firstId;

  // By id, from the first: how much less than FAR the distance is.
  private final byte[] entries;
  private @Nullable List<Site> stores;

  Reach(Site[] sites, int firstId, byte[] entries) {
    this.sites = sites;
    this.firstId = firstId;
    this.entries = entries;
  }

  /** Roughly from the nearest to the farthest. Not to be changed. */
  public Site[] sites() {
    return sites;
  }

  /** Those that store a field. */
  List<Site> stores() {
    if (stores == null) {
      stores = new ArrayList<>();
      for (Site site : sites) {
        if (site.action() == Action.PUT_FIELD) {
          stores.add(site);
        }
      }
    }
    return stores;
  }

  /** The sum of the lengths of the sites that lie between, on the shortest way. */
  public int distance(Site site) {
    return FAR - entry(site);
  }

  private int entry(Site site) {
    int at = site.id() - firstId;
    return at >= 0 && at < entries.length ? entries[at] : 0;
  }
}

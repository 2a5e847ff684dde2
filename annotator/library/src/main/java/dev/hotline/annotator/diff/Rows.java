package dev.hotline.annotator.diff;

import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.locate.Site;
import dev.hotline.stack.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Brings the sites of both sides together in rows, which are lines or methods. */
final class Rows {
  private final int runsBefore;
  private final int runsAfter;
  private final Map<Key, Row> rows = new LinkedHashMap<>();

  private record Key(String path, Object within, boolean removed) {}

  /** The costs of one row, with the hottest site that it has on each side. */
  static final class Row {
    private final ByRun before;
    private final ByRun after;
    private final boolean removed;
    private Site site;
    private @Nullable Site earlier;
    private double hottestBefore = -1;
    private double hottestAfter = -1;

    private Row(Site site, boolean removed, int runsBefore, int runsAfter) {
      this.site = site;
      this.removed = removed;
      this.before = new ByRun(runsBefore);
      this.after = new ByRun(runsAfter);
    }

    ByRun before() {
      return before;
    }

    ByRun after() {
      return after;
    }

    MatchedSite spot() {
      return new MatchedSite(site, Optional.ofNullable(earlier), removed);
    }
  }

  Rows(int runsBefore, int runsAfter) {
    this.runsBefore = runsBefore;
    this.runsAfter = runsAfter;
  }

  List<Row> byLine(Map<Site, ByRun> before, Map<Site, ByRun> after, Edits edits) {
    before.forEach((site, cost) -> addBefore(site, edits.siteOf(site), Site::line, cost));
    after.forEach(
        (site, cost) ->
            addAfter(new Site(site.file(), edits.startOf(site), site.method()), Site::line, cost));
    return withSelf();
  }

  List<Row> byMethod(Map<Site, ByRun> before, Map<Site, ByRun> after, Edits edits) {
    before.forEach(
        (site, cost) -> {
          Optional<Method> now = edits.methodOf(site.file().path(), site.method());
          addBefore(
              site, now.map(it -> new Site(site.file(), site.line(), it)), Site::method, cost);
        });
    after.forEach((site, cost) -> addAfter(site, Site::method, cost));
    return withSelf();
  }

  private void addBefore(Site site, Optional<Site> now, Function<Site, Object> within, ByRun cost) {
    Row row = rowOf(now.orElse(site), within, now.isEmpty());
    row.before.add(cost);
    if (cost.total() > row.hottestBefore) {
      row.hottestBefore = cost.total();
      row.earlier = site;
      row.site = now.orElse(site);
    }
  }

  private void addAfter(Site site, Function<Site, Object> within, ByRun cost) {
    Row row = rowOf(site, within, false);
    row.after.add(cost);
    if (cost.total() > row.hottestAfter) {
      row.hottestAfter = cost.total();
      row.site = site;
    }
  }

  private Row rowOf(Site site, Function<Site, Object> within, boolean removed) {
    return rows.computeIfAbsent(
        new Key(site.file().path(), within.apply(site), removed),
        key -> new Row(site, removed, runsBefore, runsAfter));
  }

  private List<Row> withSelf() {
    return rows.values().stream()
        .filter(row -> row.before.total() + row.after.total() > 0)
        .toList();
  }
}

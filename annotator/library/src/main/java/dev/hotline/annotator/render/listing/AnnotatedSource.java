package dev.hotline.annotator.render.listing;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The listings of all files of a tally, as one stream or as a file for each. */
public final class AnnotatedSource {
  private final Tally tally;
  private final Optional<OwnTally> own;
  private final SourceFinder sources;
  private final boolean inclusive;
  private final String commandLine;
  private final Optional<JitRemarks> jit;

  /**
   * With {@code own}, the user's files come first, and have the library time that they asked for.
   */
  public AnnotatedSource(
      Tally tally,
      Optional<OwnTally> own,
      SourceFinder sources,
      boolean inclusive,
      Optional<Inlining> inlining,
      String commandLine) {
    this.jit = inlining.map(JitRemarks::new);
    this.tally = tally;
    this.own = own;
    this.sources = sources;
    this.inclusive = inclusive;
    this.commandLine = commandLine;
  }

  /** The files that get a listing. */
  public List<FileCost> files() {
    List<FileCost> first = own.map(it -> it.charged().files()).orElse(List.of());
    Set<SourceFile> taken = first.stream().map(FileCost::file).collect(toSet());
    return Stream.concat(
            first.stream(), tally.files().stream().filter(file -> !taken.contains(file.file())))
        .filter(
            file ->
                (inclusive && file.cost().total() > 0)
                    || file.cost().self() > 0
                    || jit.filter(it -> !it.in(file.file()).isEmpty()).isPresent()
                    || tally.executions().mostIn(file.file()) > 0)
        .toList();
  }

  public void write(OutputStream out) throws IOException {
    Comments.writeBlock(banner(), out);
    for (FileCost file : files()) {
      Listing listing = listingOf(file);
      Comments.writeBlock(listing.totals(), out);
      out.write(new byte[] {'\n', '\n'});
      listing.writeBody(false, out);
    }
  }

  /** Writes the comment blocks after each source, so that its line numbers stay true. */
  public void writeInto(Path directory) throws IOException {
    ListingDirectory batch = new ListingDirectory(directory);
    for (FileCost file : files()) {
      batch.add(
          pathOf(file.file()),
          out -> {
            Listing listing = listingOf(file);
            listing.writeBody(true, out);
            Comments.writeBlock(listing.totals(), out);
            Comments.writeBlock(banner(), out);
          });
    }
    batch.write();
  }

  private Listing listingOf(FileCost file) {
    Optional<String> staleness =
        sources.staleness(file.file(), () -> tally.spans().in(file.file()));
    return new Listing(tally, file, sources.find(file.file()), staleness, inclusive, jit);
  }

  /** Each version of a file has a tree of its own, whose name no package can have. */
  private static String pathOf(SourceFile file) {
    return file.version().isEmpty()
        ? file.path()
        : new SourceFile("[" + file.version() + "]/" + file.path(), "").path();
  }

  private List<String> banner() {
    List<String> legend = new ArrayList<>();
    own.filter(it -> it.lines().stream().anyMatch(line -> line.callee().isPresent()))
        .ifPresent(
            it ->
                legend.addAll(
                    List.of(
                        Header.ownCode(it.code()),
                        "Your lines include the library time that they asked for, which the library's files show too")));
    if (inclusive) {
      legend.add("The first pair of columns is a line's self, and the second its total");
    }
    if (!tally.executions().isEmpty()) {
      legend.add(
          "After the samples come the line's executions"
              + (tally.executions().isBorrowed() ? ", and its self in nanoseconds for each" : ""));
    }
    if (tally.executions().methods().stream().anyMatch(count -> count.sinceNanos() > 0)) {
      legend.add(
          "Some methods were not counted from their first call; 'hotline report' says from when");
    }
    jit.ifPresent(remarks -> legend.addAll(remarks.legend()));
    return Banner.of(tally.overview(), commandLine, legend);
  }
}

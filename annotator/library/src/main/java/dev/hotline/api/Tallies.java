package dev.hotline.api;

import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.own.IdleThreads;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.format.Event;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sums of one profile under one query, each made when it is first needed. */
final class Tallies {
  private final Query query;
  private final Profile profile;
  private final SourceFinder sources;
  private @Nullable Charges unlisted;
  private @Nullable Charges charges;
  private @Nullable Tally tally;
  private @Nullable CallTally calls;
  private @Nullable OwnFrames ownFrames;
  private @Nullable Charges ownCharges;
  private @Nullable OwnTally own;

  Tallies(Query query, Profile profile, SourceFinder sources) {
    this.query = query;
    this.profile = profile;
    this.sources = sources.fitting(file -> unlisted().sites().spans().in(file));
  }

  /** A finder that, of several copies of a source, takes the one that these samples fit. */
  SourceFinder sources() {
    return sources;
  }

  Charges charges() {
    if (charges == null) {
      charges = unlisted().listing(query.view(sources));
    }
    return charges;
  }

  /** Apart from the view, whose filters look for sources. */
  private Charges unlisted() {
    if (unlisted == null) {
      unlisted = new Charges(profile, query.chargeTo);
    }
    return unlisted;
  }

  Tally tally() {
    if (tally == null) {
      tally = Tally.of(charges());
    }
    return tally;
  }

  OwnFrames ownFrames() {
    if (ownFrames == null) {
      ownFrames = ownFramesOf(query, profile, charges().sites(), sources);
    }
    return ownFrames;
  }

  private static OwnFrames ownFramesOf(
      Query query, Profile profile, Sites sites, SourceFinder sources) {
    OwnCode code =
        query.own.isEmpty()
            ? OwnCode.find(profile, sites, sources)
            : OwnCode.matching(query.own, profile, sites);
    return new OwnFrames(code, sites);
  }

  /** The profile to sum, in which idle threads have no share. */
  static Profile withoutIdle(Query query, Profile profile, SourceFinder sources) {
    if (profile.event() != Event.WALL) {
      return profile;
    }
    Sites sites = new Charges(profile, List.of()).sites();
    return IdleThreads.setAside(profile, sites, ownFramesOf(query, profile, sites, sources));
  }

  Charges ownCharges() {
    if (ownCharges == null) {
      ownCharges = OwnTally.chargesOf(charges(), ownFrames());
    }
    return ownCharges;
  }

  OwnTally own() {
    if (own == null) {
      own = OwnTally.of(charges(), ownCharges(), ownFrames());
    }
    return own;
  }

  /** The own lines that lead a view. There are none where the user has chosen whom to charge. */
  OwnTally leading() {
    return query.chargeTo.isEmpty() ? own() : own().withoutLines();
  }

  /** The own files with the library time that they asked for, and then all files without it. */
  Stream<FileCost> files() {
    return Stream.concat(own().charged().files().stream(), tally().files().stream());
  }

  CallTally calls() {
    if (calls == null) {
      calls = new CallTally(charges());
    }
    return calls;
  }
}

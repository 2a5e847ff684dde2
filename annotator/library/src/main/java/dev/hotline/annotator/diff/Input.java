package dev.hotline.annotator.diff;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.tally.Charges;
import java.util.List;

/** A profile to compare, with everything listed, under the name that the user gave it. */
public record Input(String name, Charges charges) {
  Profile profile() {
    return charges.profile();
  }

  /** The replicates: all its runs but those that were cut short. */
  List<Repeat> runs() {
    return Repeat.comparable(Repeat.in(profile().recordings()));
  }
}

package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.align.Masked.Mask;
import dev.hotline.annotator.fixture.RawProfile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Hides debug records of real code, infers them, and compares.
 *
 * <p>usage: MaskedRecords score|count PROFILE... | MaskedRecords fit WEIGHTS PROFILE...
 *
 * <p>{@code score} weighs each instruction by its samples, and {@code count} takes all alike.
 */
public final class MaskedRecords {
  private MaskedRecords() {}

  public static void main(String[] args) throws Exception {
    List<String> words = List.of(args);
    if (words.size() > 2 && words.get(0).equals("fit")) {
      List<Masked> corpus = new ArrayList<>();
      for (String profile : words.subList(2, words.size())) {
        corpus.addAll(read(profile, false));
      }
      Files.writeString(Path.of(words.get(1)), Fitting.fit(corpus));
    } else if (words.size() > 1 && words.get(0).matches("score|count")) {
      score(words.subList(1, words.size()), words.get(0).equals("count"));
    } else {
      System.err.println("usage: score|count PROFILE... | fit WEIGHTS PROFILE...");
      System.exit(2);
    }
  }

  static List<Masked> read(String profile, boolean plainOnly) throws Exception {
    return Masked.in(RawProfile.of(Path.of(profile)), plainOnly);
  }

  private static void score(List<String> profiles, boolean alike) throws Exception {
    System.out.println("| Profile | Hidden | Cases | Right | Marked `=` | Right of those |");
    System.out.println("|---|---|--:|--:|--:|--:|");
    Score[] totals = {Score.NONE, Score.NONE};
    for (String profile : profiles) {
      List<Masked> corpus = read(profile, true);
      if (alike) {
        corpus.forEach(Masked::countAlike);
      }
      for (Mask mask : Mask.values()) {
        Score score = Score.of(corpus, mask, Weights.FITTED);
        print(Path.of(profile).getFileName().toString(), mask, score);
        totals[mask.ordinal()] = totals[mask.ordinal()].plus(score);
      }
    }
    for (Mask mask : Mask.values()) {
      print("All", mask, totals[mask.ordinal()]);
    }
  }

  private static void print(String name, Mask mask, Score score) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %,d | %.1f%% | %.1f%% | %.1f%% |%n",
        name,
        mask == Mask.ALL ? "all" : "one in five",
        score.cases(),
        100.0 * score.right() / score.samples(),
        100.0 * score.sure() / score.samples(),
        100.0 * score.sureAndRight() / score.sure());
  }
}

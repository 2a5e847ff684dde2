package dev.hotline.bench.libraries;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the samples of a {@link MarkPlanter}'s multiplications that are given to another line. */
final class PlantedScorer {
  private static final Pattern SAMPLED =
      Pattern.compile(" *(\\d+) +[\\d.e-]+ : +\\p{XDigit}+: .*?; [=~?] (\\S+:\\d+)");
  private static final Pattern MARK = Pattern.compile("(\\p{XDigit}{1,8})\t(.+:\\d+)");

  private final Map<Integer, String> lines;

  /** Takes the place of each planted constant, as {@code File.java:line}. */
  PlantedScorer(Map<Integer, String> lines) {
    this.lines = Map.copyOf(lines);
  }

  static PlantedScorer read(Path file) throws IOException {
    Map<Integer, String> lines = new HashMap<>();
    for (String row : Files.readAllLines(file)) {
      Matcher mark = MARK.matcher(row);
      if (!mark.matches()) {
        throw new IOException(file + " is damaged; delete it to record again");
      }
      lines.put(Integer.parseUnsignedInt(mark.group(1), 16), mark.group(2));
    }
    return new PlantedScorer(lines);
  }

  /** A row for each constant: its value in hexadecimal, and its place. */
  void write(Path file) throws IOException {
    List<String> rows = new ArrayList<>();
    new TreeMap<>(lines)
        .forEach((constant, place) -> rows.add(Integer.toHexString(constant) + "\t" + place));
    Files.write(file, rows);
  }

  /** Scores the rows of {@code hotline annotate --assembly}. */
  Mistakes score(List<String> assembly) {
    return score(assembly, 0);
  }

  /** With {@code --raw} a sample stays where it was reported, which is on the next instruction. */
  Mistakes scoreRaw(List<String> assembly) {
    return score(assembly, 1);
  }

  private Mistakes score(List<String> assembly, int skid) {
    long samples = 0;
    Map<String, Long> wrong = new HashMap<>();
    Factors factors = new Factors();
    for (int row = 0; row + skid < assembly.size(); row++) {
      Matcher charged = SAMPLED.matcher(assembly.get(row + skid));
      String planted =
          factors.next(assembly.get(row)).stream()
              .filter(lines::containsKey)
              .map(lines::get)
              .findFirst()
              .orElse(null);
      if (planted != null && charged.lookingAt()) {
        long count = Long.parseLong(charged.group(1));
        samples += count;
        if (!planted.equals(charged.group(2))) {
          wrong.merge(planted + " as " + charged.group(2), count, Long::sum);
        }
      }
    }
    return new Mistakes(samples, wrong);
  }
}

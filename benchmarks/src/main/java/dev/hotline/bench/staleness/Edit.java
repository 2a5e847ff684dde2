package dev.hotline.bench.staleness;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The smallest edit that moves code: one line more, or one less. */
final class Edit {
  // Such a line could not come or go without others.
  private static final Pattern STRUCTURE = Pattern.compile("/\\*|\\*/|\"\"\"|'''|^\\s*package\\s");

  private Edit() {}

  /** Doubles or removes a random line above {@code below}, if there is one that allows it. */
  static Optional<List<String>> above(int below, List<String> lines, Random random) {
    int[] choices =
        IntStream.range(0, Math.min(below - 1, lines.size()))
            .filter(index -> standsAlone(lines.get(index)))
            .toArray();
    if (choices.length == 0) {
      return Optional.empty();
    }
    int index = choices[random.nextInt(choices.length)];
    List<String> edited = new ArrayList<>(lines);
    if (random.nextBoolean()) {
      edited.add(index, lines.get(index));
    } else {
      edited.remove(index);
    }
    return Optional.of(edited);
  }

  static boolean standsAlone(String line) {
    return !STRUCTURE.matcher(line).find()
        && count(line, '{') == count(line, '}')
        && count(line, '(') == count(line, ')');
  }

  private static long count(String line, char bracket) {
    return line.chars().filter(c -> c == bracket).count();
  }
}

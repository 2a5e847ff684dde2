package dev.hotline.bench.accuracy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds a profile against a program whose cost per line is known.
 *
 * <p>The program has one nested class per kernel, with {@code // cost N} on the lines that take
 * time. The profile has one stack per row, root first, with frames as {@code Class.method:line} and
 * then a count. A sample belongs to the innermost frame that lies in a kernel and has a line.
 */
public final class Scorer {
  private static final Pattern KERNEL = Pattern.compile("  static final class (\\w+)");
  private static final Pattern COST = Pattern.compile("// cost (\\d+)$");

  private final Map<String, Map<Integer, Long>> costs = new LinkedHashMap<>();
  private final Pattern kernelFrame;

  Scorer(String outerClass, List<String> source) {
    kernelFrame = Pattern.compile(Pattern.quote(outerClass) + "\\$(\\w+)[\\w$]*\\.[^:]+:(\\d+)");
    String kernel = "";
    for (int line = 1; line <= source.size(); line++) {
      Matcher declared = KERNEL.matcher(source.get(line - 1));
      if (declared.lookingAt()) {
        kernel = declared.group(1);
      }
      Matcher cost = COST.matcher(source.get(line - 1));
      if (cost.find()) {
        costs.computeIfAbsent(kernel, k -> new HashMap<>()).put(line, Long.valueOf(cost.group(1)));
      }
    }
    if (costs.isEmpty()) {
      throw new IllegalArgumentException(outerClass + " has no line that ends in // cost N");
    }
  }

  /** Reads the costs from the source file of a class in the default package. */
  public static Scorer of(Path source) throws IOException {
    String outerClass = String.valueOf(source.getFileName()).replaceFirst("\\.java$", "");
    return new Scorer(outerClass, Files.readAllLines(source));
  }

  /** Scores the rows of {@code hotline export --format collapsed --lines}. */
  public SuiteScore score(List<String> collapsed) {
    Map<String, Map<Integer, Long>> samples = new HashMap<>();
    for (String row : collapsed) {
      charge(row, samples);
    }
    List<KernelScore> kernels = new ArrayList<>();
    costs.forEach(
        (name, cost) ->
            kernels.add(new KernelScore(name, cost, samples.getOrDefault(name, Map.of()))));
    return new SuiteScore(kernels);
  }

  private void charge(String row, Map<String, Map<Integer, Long>> samples) {
    int space = row.lastIndexOf(' ');
    String[] frames = row.substring(0, Math.max(space, 0)).split(";");
    for (int i = frames.length - 1; i >= 0; i--) {
      Matcher frame = kernelFrame.matcher(frames[i]);
      if (frame.lookingAt() && costs.containsKey(frame.group(1))) {
        samples
            .computeIfAbsent(frame.group(1), kernel -> new HashMap<>())
            .merge(
                Integer.valueOf(frame.group(2)), Long.valueOf(row.substring(space + 1)), Long::sum);
        return;
      }
    }
  }
}

package dev.hotline.bench.libraries;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.tools.ExecFileLoader;

/** Finds the samples with a frame on a line that never ran, which are wrong beyond doubt. */
final class NeverRanScorer {
  private static final Pattern FRAME = Pattern.compile("(.+)\\.[^.:]+:(\\d+)");
  private static final Pattern CLASS = Pattern.compile("([^\t]+)\t([\\d ]*)\t([\\d ]*)");
  private static final Pattern LINE = Pattern.compile("\\d{1,9}");

  private final Map<String, Map<Integer, Boolean>> ran;

  /** Takes whether each line with code ran, by the name of its class. */
  NeverRanScorer(Map<String, Map<Integer, Boolean>> ran) {
    this.ran = Map.copyOf(ran);
  }

  /**
   * Reads what JaCoCo's agent saw.
   *
   * @param classes the class files to judge, by internal name
   * @param versioned those to leave out, since the JVM may have loaded another version
   */
  static NeverRanScorer of(Path execution, Map<String, byte[]> classes, Set<String> versioned)
      throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    loader.load(execution.toFile());
    CoverageBuilder coverage = new CoverageBuilder();
    Analyzer analyzer = new Analyzer(loader.getExecutionDataStore(), coverage);
    for (Map.Entry<String, byte[]> each : classes.entrySet()) {
      analyzer.analyzeClass(each.getValue(), each.getKey());
    }
    Map<String, Map<Integer, Boolean>> byFile = new HashMap<>();
    for (ISourceFileCoverage file : coverage.getSourceFiles()) {
      byFile.put(file.getPackageName() + "/" + file.getName(), linesOf(file));
    }
    Map<String, Map<Integer, Boolean>> byClass = new HashMap<>();
    for (IClassCoverage each : coverage.getClasses()) {
      if (!versioned.contains(each.getName())) {
        String file = each.getPackageName() + "/" + each.getSourceFileName();
        byClass.put(each.getName().replace('/', '.'), byFile.getOrDefault(file, Map.of()));
      }
    }
    return new NeverRanScorer(byClass);
  }

  private static Map<Integer, Boolean> linesOf(ISourceFileCoverage file) {
    Map<Integer, Boolean> lines = new HashMap<>();
    for (int line = file.getFirstLine(); line <= file.getLastLine(); line++) {
      ICounter instructions = file.getLine(line).getInstructionCounter();
      if (instructions.getTotalCount() > 0) {
        lines.put(line, instructions.getCoveredCount() > 0);
      }
    }
    return lines;
  }

  static NeverRanScorer read(Path file) throws IOException {
    Map<String, Map<Integer, Boolean>> byClass = new HashMap<>();
    for (String row : Files.readAllLines(file)) {
      Matcher cells = CLASS.matcher(row);
      if (!cells.matches()) {
        throw new IOException(file + " is damaged; delete it to record again");
      }
      Map<Integer, Boolean> lines = new HashMap<>();
      LINE.matcher(cells.group(2))
          .results()
          .forEach(n -> lines.put(Integer.valueOf(n.group()), true));
      LINE.matcher(cells.group(3))
          .results()
          .forEach(n -> lines.put(Integer.valueOf(n.group()), false));
      byClass.put(cells.group(1), lines);
    }
    return new NeverRanScorer(byClass);
  }

  /** A row for each class: its name, the lines of its file that ran, and those that did not. */
  void write(Path file) throws IOException {
    List<String> rows = new ArrayList<>();
    new TreeMap<>(ran)
        .forEach(
            (name, lines) ->
                rows.add(name + "\t" + numbers(lines, true) + "\t" + numbers(lines, false)));
    Files.write(file, rows);
  }

  private static String numbers(Map<Integer, Boolean> lines, boolean didRun) {
    return lines.entrySet().stream()
        .filter(line -> line.getValue() == didRun)
        .map(Map.Entry::getKey)
        .sorted()
        .map(String::valueOf)
        .collect(Collectors.joining(" "));
  }

  /**
   * Scores the rows of {@code hotline export --format collapsed --lines}. A sample counts if it has
   * a frame on a known line, and its mistake is the innermost frame that never ran.
   */
  Mistakes score(List<String> collapsed) {
    long samples = 0;
    Map<String, Long> wrong = new HashMap<>();
    for (String row : collapsed) {
      int space = row.lastIndexOf(' ');
      boolean known = false;
      String impossible = null;
      for (String text : row.substring(0, Math.max(space, 0)).split(";")) {
        Matcher frame = FRAME.matcher(text);
        Boolean didRun =
            frame.lookingAt()
                ? ran.getOrDefault(frame.group(1), Map.of()).get(Integer.valueOf(frame.group(2)))
                : null;
        if (didRun != null) {
          known = true;
          impossible = didRun ? impossible : frame.group();
        }
      }
      long count = known ? Long.parseLong(row.substring(space + 1)) : 0;
      samples += count;
      if (impossible != null) {
        wrong.merge(impossible, count, Long::sum);
      }
    }
    return new Mistakes(samples, wrong);
  }
}

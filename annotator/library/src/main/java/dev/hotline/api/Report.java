package dev.hotline.api;

import java.util.List;
import java.util.Set;

/**
 * One of the command line's outputs.
 *
 * @param commandLine what a listing or a page names as having made it
 */
public record Report(Format format, Set<Option> options, String commandLine) {
  /** The forms of {@code report}, {@code annotate} and {@code export}. */
  public enum Format {
    TEXT,
    JSON,
    /** Only for a {@link Diff}. */
    MARKDOWN,
    QUICKFIX,
    STACK,
    /** The hottest lines alone, as on the screen of {@code top}. */
    TABLE,
    /** Annotated source. */
    SOURCE,
    ASSEMBLY,
    HTML,
    COLLAPSED,
    PPROF,
    FLAMEGRAPH,
    /** No output, and a warning only for a forced decision that matched nothing. */
    NONE
  }

  /** Each is ignored by the formats that it does not name. */
  public enum Option {
    /** Text, quickfix and stack: as short as at the end of {@code run}, and of every event. */
    SUMMARY,
    /** Text, JSON, source and HTML: what the JIT made of each call. */
    INLINING,
    /** Assembly: between its lines of source. */
    WITH_SOURCE,
    /** Collapsed stacks and flame graphs: a frame for each line. */
    LINES
  }

  public Report {
    options = Set.copyOf(options);
  }

  public static Report of(Format format, Option... options) {
    return new Report(format, Set.copyOf(List.of(options)), "");
  }

  /** Whether it shows more than a query for {@linkplain Query#linesOnly lines only} keeps. */
  public boolean needsCode() {
    return has(Option.INLINING) || format == Format.ASSEMBLY || format == Format.HTML;
  }

  /** Whether its query has to keep the {@linkplain Query#times times} of the samples. */
  public boolean needsTimes() {
    return format == Format.HTML;
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  /**
   * What came of writing a report.
   *
   * @param warnings those of the profile, and of the sources that it shows
   * @param files how many it wrote
   */
  public record Written(List<Warning> warnings, int files) {}
}

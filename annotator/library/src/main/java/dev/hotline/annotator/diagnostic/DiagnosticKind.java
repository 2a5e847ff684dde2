package dev.hotline.annotator.diagnostic;

import java.util.Locale;

/** Every kind of diagnostic. Their keys are in the JSON and in the API, so they are a contract. */
public enum DiagnosticKind {
  // The input.
  DAMAGED_PROFILE(Severity.HIGH),
  DAMAGED_JFR(Severity.HIGH),
  UNFINISHED(Severity.MEDIUM),
  OTHER_EVENTS(Severity.MEDIUM),
  BUILD_TOOLS(Severity.LOW),

  // The sampling.
  FROM_AGENT(Severity.HIGH),
  LOST_SAMPLES(Severity.HIGH),
  SAMPLER_GAPS(Severity.HIGH),
  UNSAMPLED_TIME(Severity.HIGH),
  IN_STEP(Severity.HIGH),
  NO_SAMPLES(Severity.HIGH),
  NO_ALLOCATIONS(Severity.HIGH),
  NO_WAITS(Severity.HIGH),
  FEW_SAMPLES(Severity.HIGH),
  VIRTUAL_WAITS(Severity.HIGH),
  PINNED_CARRIERS(Severity.HIGH),
  CUT_STACKS(Severity.MEDIUM),
  WARM_UP(Severity.MEDIUM),

  // The live objects.
  NOTHING_LIVE(Severity.HIGH),
  LIVE_NOT_TAKEN(Severity.HIGH),
  UNCONFIRMED_LIVE(Severity.HIGH),
  EARLIER_LIVE(Severity.MEDIUM),
  FREED_AT_EXIT(Severity.MEDIUM),

  // The lines.
  SAFEPOINT_BIAS(Severity.HIGH),
  UNCORRECTED(Severity.HIGH),
  UNCORRECTED_ARCH(Severity.HIGH),
  UNCORRECTED_ENGINE(Severity.HIGH),
  COARSE_CODE(Severity.HIGH),
  MONITOR_LINES(Severity.MEDIUM),
  SEVERAL_VERSIONS(Severity.MEDIUM),
  NO_LINE_NUMBERS(Severity.MEDIUM),

  // The counts.
  COUNTING_SLOWS(Severity.HIGH),
  COUNTS_UNSELECTED(Severity.MEDIUM),
  NOTHING_HOT(Severity.HIGH),
  NOTHING_COUNTED(Severity.HIGH),
  UNCOUNTED(Severity.MEDIUM),

  // The work.
  SEVERAL_BENCHMARKS(Severity.HIGH),
  NO_OPERATIONS(Severity.HIGH),
  UNCOUNTED_OPERATIONS(Severity.HIGH),
  MIXED_OPERATIONS(Severity.HIGH),
  PARTIAL_OPERATIONS(Severity.HIGH),
  BEFORE_OPERATIONS(Severity.HIGH),
  START_LEFT_OUT(Severity.LOW),

  // The view.
  NOTHING_CHARGED(Severity.HIGH),
  NOTHING_SHOWN(Severity.HIGH),
  NO_SEARCH_DIR(Severity.HIGH),
  SOURCES_LEFT_OUT(Severity.MEDIUM),

  // The sources.
  STALE_SOURCE(Severity.HIGH),
  AMBIGUOUS_SOURCE(Severity.MEDIUM),
  UNREADABLE_SOURCE(Severity.MEDIUM),
  BAD_ENCODING(Severity.MEDIUM),
  NO_SOURCE(Severity.LOW),

  // The JIT's decisions.
  DECISIONS_UNRECORDED(Severity.MEDIUM),
  UNEXPLAINED_CALLS(Severity.MEDIUM),
  UNTIERED(Severity.MEDIUM),
  TIERS_MERGED(Severity.MEDIUM),
  CALLS_WITHOUT_CODE(Severity.MEDIUM),
  DEOPTIMIZATIONS_UNRECORDED(Severity.LOW),
  BAD_PINS(Severity.HIGH),
  UNMATCHED_ORDER(Severity.HIGH),
  UNMATCHED_PINS(Severity.HIGH),
  SHORT_PINNED_RUN(Severity.HIGH),
  UNPINNED_CALL(Severity.MEDIUM),

  // A comparison.
  WORK_UNKNOWN(Severity.HIGH),
  ONE_SIDE_COUNTED(Severity.HIGH),
  OPERATIONS_DIFFER(Severity.HIGH),
  LONE_BENCHMARKS(Severity.HIGH),
  RUN_LEFT_OUT(Severity.HIGH),
  NOT_COMPARED(Severity.HIGH),
  SHORT_RUN(Severity.HIGH),
  MIXED_PROGRAMS(Severity.HIGH),
  SAMPLERS_DIFFER(Severity.HIGH),
  KERNEL_TIME_DIFFERS(Severity.HIGH),
  COUNTING_DIFFERS(Severity.HIGH),
  COLD_RUN(Severity.MEDIUM),
  SINGLE_RUNS(Severity.MEDIUM),
  SINGLE_RUN(Severity.MEDIUM),
  UNSTEADY_INLINING(Severity.MEDIUM),
  LINES_GUESSED(Severity.MEDIUM),
  REASONS_UNRECORDED(Severity.LOW);

  /** How much it bears on what the user reads. */
  public enum Severity {
    /** Figures are wrong or missing, or the view is not the one that was asked for. */
    HIGH,
    /** Some figures are less sure than they look. */
    MEDIUM,
    /** No figure is affected. */
    LOW
  }

  private final Severity severity;

  DiagnosticKind(Severity severity) {
    this.severity = severity;
  }

  public Severity severity() {
    return severity;
  }

  /** Such as {@code few-samples}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

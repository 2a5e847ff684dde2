package dev.hotline.format;

import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What was recorded and how: named facts, so that a later release can add to them. */
public final class Run extends Block {
  /** The facts that this release knows. The file stores the constant's name. */
  public enum Fact {
    ENGINE,
    /** The event as the user or the engine spelled it. */
    EVENT,
    /** Present where a recording has several events: their names, with commas between. */
    EVENTS,
    INTERVAL_NANOS,
    /** The CPU time that a sample stands for, where the engine has measured or chosen it. */
    SAMPLE_NANOS,
    /** The period of the tick that finds time in the kernel. */
    TICK_NANOS,
    /** Events between samples, where a hardware counter sets the pace. */
    EVENT_COUNT,
    /** Present when the agent picks virtual threads at random, for the waits that engines miss. */
    PICKS_VIRTUAL,
    /**
     * How much of one wait for a lock the engine's event stands for. The agent watches the rest.
     */
    LONG_WAIT_NANOS,
    /** Present when time in the kernel was not sampled. */
    USER_ONLY,
    /** Why the objects of {@code live} may be garbage. */
    UNCONFIRMED,
    /** The time from the collection that found them reachable until the end, if it came before. */
    UNCOLLECTED_NANOS,
    /** What had outlived a collection and was unreachable at the JVM's exit, where that is much. */
    BYTES_FREED_AT_EXIT,
    /** Why the engines above this one were passed over, a line each. */
    PASSED_OVER,
    /** Something that the user asked for and did not get. */
    WARNING,
    /** Why the recording holds no machine code, with the remedy. */
    NO_CODE,
    /** What was to be counted: patterns, or {@code hot}. */
    COUNTED,
    /** Why the recording may have samples in coarse code. */
    WHY_COARSE,
    /** After an attach, when the hot code had been recompiled, counted from the start. */
    SETTLED_NANOS,
    /** Which run of the command this JVM belongs to, counted from 1. */
    REPEAT,
    /** What tells the runs of one {@code hotline run} from those of any other. */
    SERIES,
    /** How this JVM's run ended, if it failed or was interrupted and so repeats no other. */
    CUT_SHORT,
    /** The operations that the user says its whole run did, in all the run's JVMs together. */
    OPERATIONS,
    /** What its {@link Work} counts: the method of {@code --per}, or a benchmark's operation. */
    PER,
    /** The class in which that method was found. */
    PER_CLASS,
    /** Why its calls are not, or not rightly, counted, with the remedy. */
    PER_FAULT,
    /** The benchmark that it measured, with its mode and its parameters. */
    BENCHMARK,
    /** The text of the compiler directives that the agent gave the JVM. */
    DIRECTIVES,
    PID,
    START_MILLIS,
    MAIN_CLASS,
    /** The file of a {@code java Foo.java} launch. */
    MAIN_SOURCE,
    WORKING_DIRECTORY,
    JAVA_HOME,
    JAVA_VERSION,
    JVM_NAME,
    JVM_FLAGS,
    /** Present when references take 8 bytes, as in a heap of 32 GB or more. */
    WIDE_REFERENCES,
    /** Known for a foreign recording only, which has no other way to its class files. */
    CLASS_PATH,
    OS,
    ARCH,
    CPU
  }

  private final Map<String, String> facts;

  public Run() {
    this(Map.of());
  }

  private Run(Map<String, String> facts) {
    this.facts = facts;
  }

  public Run with(Fact key, Object value) {
    return with(new Run(Map.of(key.name(), value.toString())));
  }

  /** These facts and those of {@code more}, which prevail. */
  public Run with(Run more) {
    Map<String, String> all = new OwnMap<>();
    all.putAll(facts);
    all.putAll(more.facts);
    return new Run(all);
  }

  /** These facts, and some that hold for only one of the recording's several events. */
  public Run with(Event event, Run its) {
    Map<String, String> scoped = new OwnMap<>();
    its.facts.forEach((key, value) -> scoped.put(event + "." + key, value));
    return with(new Run(scoped));
  }

  /** The facts as they hold for one event. It has its own warning, and that of them all. */
  public Run of(Event event) {
    String prefix = event + ".";
    Map<String, String> shared = new OwnMap<>();
    Map<String, String> own = new OwnMap<>();
    facts.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            own.put(key.substring(prefix.length()), value);
          } else if (key.indexOf('.') < 0) {
            shared.put(key, value);
          }
        });
    Run its = new Run(own);
    Run all = new Run(shared).with(its);
    return has(Fact.WARNING) && its.has(Fact.WARNING)
        ? all.with(Fact.WARNING, its.text(Fact.WARNING) + "; " + text(Fact.WARNING))
        : all;
  }

  /** The events that were recorded, in their order, or none if these facts do not tell. */
  public List<Event> events() {
    if (!has(Fact.EVENTS)) {
      return has(Fact.EVENT) ? List.of(Event.of(this)) : List.of();
    }
    List<Event> events = new ArrayList<>(Event.ALL);
    events.removeIf(event -> !("," + text(Fact.EVENTS) + ",").contains("," + event + ","));
    return events;
  }

  public boolean has(Fact key) {
    return !text(key).isEmpty();
  }

  /** The fact, or an empty string. */
  public String text(Fact key) {
    return facts.getOrDefault(key.name(), "");
  }

  /** The fact as a whole number that is not negative, or 0. */
  public long number(Fact key) {
    String text = text(key);
    boolean valid = !text.isEmpty() && text.length() <= 18;
    for (int i = 0; valid && i < text.length(); i++) {
      valid = text.charAt(i) >= '0' && text.charAt(i) <= '9';
    }
    return valid ? Long.parseLong(text) : 0;
  }

  /** The source file that was launched, or else the main class, or else an empty string. */
  public String program() {
    return text(has(Fact.MAIN_SOURCE) ? Fact.MAIN_SOURCE : Fact.MAIN_CLASS);
  }

  @Override
  BlockType type() {
    return BlockType.RUN;
  }

  @Override
  void encode(Encoder out) {
    out.number(facts.size());
    for (Map.Entry<String, String> fact : facts.entrySet()) {
      out.string(fact.getKey()).string(fact.getValue());
    }
  }

  static Run decode(Decoder in) throws FormatException {
    Map<String, String> facts = new LinkedHashMap<>();
    for (int i = in.count(); i > 0; i--) {
      facts.put(in.string(), in.string());
    }
    return new Run(facts);
  }
}

package dev.hotline.agent;

import dev.hotline.agent.counters.OperationMethod;
import dev.hotline.agent.host.Texts;
import dev.hotline.agent.sampler.EventSpec;
import dev.hotline.agent.sampler.Ladder;
import dev.hotline.agent.sampler.SamplingRequest;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.util.Durations;
import dev.hotline.util.Glob;
import dev.hotline.util.OwnMap;
import dev.hotline.util.Platform;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The options after {@code -javaagent:JAR=}, checked. A comma in a value is written twice. */
public final class AgentOptions {
  // Neither a command line nor a path can hold it, so it can stand in for an escaped character.
  private static final String PLACEHOLDER = "\0";

  private static final String RUN = "[^:]+:[1-9]\\d{0,8}";

  private final Map<RecordOption, String> values;
  private final List<SamplingRequest> requests = new ArrayList<>();
  private final long delayNanos;

  /**
   * Checks options, of which a switch has an empty value.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public AgentOptions(Map<RecordOption, String> given) {
    // An EnumMap finds its keys by reflection, which a JVM takes milliseconds to set up.
    this.values = new OwnMap<>();
    values.putAll(given);
    values.forEach(AgentOptions::checkValue);
    List<EventSpec> events = EventSpec.parseAll(values.getOrDefault(RecordOption.EVENT, "cpu"));
    request(events);
    this.delayNanos = duration(RecordOption.DELAY, 0);
    countPatterns();
    checkWork();
    if (has(RecordOption.RUN) && !value(RecordOption.RUN).matches(RUN)) {
      throw new IllegalArgumentException(
          "run '" + value(RecordOption.RUN) + "' is not a name and a number; write nightly:1");
    }
    String engine = engine();
    if (engine != null) {
      Ladder.check(engine, events());
    }
  }

  /** The interval is that of the first event that takes one. The others keep their own. */
  private void request(List<EventSpec> events) {
    EventSpec paced = events.get(0);
    for (EventSpec event : events) {
      paced = paced.event().isInBytes() && !event.event().isInBytes() ? event : paced;
    }
    for (EventSpec event : events) {
      long nanos = event.intervalNanos(events.get(0).event() == Event.CPU, Platform.current().os());
      if (event.event() == paced.event() && has(RecordOption.INTERVAL)) {
        nanos = duration(RecordOption.INTERVAL, nanos);
        if (!SamplingRequest.isInRange(nanos)) {
          throw new IllegalArgumentException(
              "interval " + value(RecordOption.INTERVAL) + " is out of range; use 100us to 10s");
        }
        event.checkTakesInterval();
      }
      requests.add(new SamplingRequest(event, nanos, DrainPace.DRAIN_NANOS));
    }
  }

  static AgentOptions parse(String text) {
    Map<RecordOption, String> values = new OwnMap<>();
    for (String item : Texts.split(text.replace(",,", PLACEHOLDER), ',')) {
      if (!item.isEmpty()) {
        List<String> parts = Texts.split(item.replace(PLACEHOLDER, ","), '=', 2);
        RecordOption option = optionNamed(parts.get(0));
        String value = parts.size() > 1 ? parts.get(1) : "";
        String earlier = option == RecordOption.EVENT ? values.get(option) : null;
        values.put(option, earlier == null ? value : earlier + "+" + value);
      }
    }
    AgentOptions options = new AgentOptions(values);
    try {
      options.output(0);
      options.pins(0);
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException(
          "'" + e.getInput() + "' is no path for this JVM; if it is not ASCII, set LC_ALL=C.UTF-8",
          e);
    }
    return options;
  }

  private static RecordOption optionNamed(String name) {
    StringJoiner known = new StringJoiner(", ");
    for (RecordOption option : RecordOption.values()) {
      if (option.spelling().equals(name)) {
        return option;
      }
      known.add(option.spelling());
    }
    boolean event = Event.named(Texts.split(name, ':').get(0)).isPresent();
    throw new IllegalArgumentException(
        "unknown agent option '"
            + name
            + "'; "
            + (event ? "join events with a plus, as in event=cpu+alloc" : "use " + known));
  }

  private static void checkValue(RecordOption option, String value) {
    String name = option.spelling();
    if (option.argument().isEmpty() && !value.isEmpty()) {
      throw new IllegalArgumentException(name + " takes no value; write only " + name);
    }
    if (!option.argument().isEmpty() && value.isEmpty()) {
      throw new IllegalArgumentException(
          name + " needs a value; write " + name + "=" + option.argument());
    }
  }

  private void checkWork() {
    if (per() != null && has(RecordOption.OPERATIONS)) {
      throw new IllegalArgumentException(
          "per counts the operations, and operations states them; give one or the other");
    }
    if (!has(RecordOption.OPERATIONS)) {
      return;
    }
    if (!value(RecordOption.OPERATIONS).matches("[1-9]\\d{0,17}")) {
      throw new IllegalArgumentException(
          "operations '"
              + value(RecordOption.OPERATIONS)
              + "' is not a whole number above 0; write it in digits, as in 50000");
    }
    if (delayNanos > 0) {
      throw new IllegalArgumentException(
          "operations are those of a whole run, of which a delay records only a part; count"
              + " them with per");
    }
  }

  private long duration(RecordOption option, long otherwise) {
    String text = values.get(option);
    if (text == null) {
      return otherwise;
    }
    return Durations.parse(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    option.spelling()
                        + " '"
                        + text
                        + "' is not a time; give a number and a unit, as in 500us, 1ms or 5s"));
  }

  /** These options, for a JVM that adds its recording to {@code profile}. */
  public AgentOptions appendingTo(Path profile) {
    return with(RecordOption.OUTPUT, profile).with(RecordOption.APPEND, "");
  }

  public AgentOptions with(RecordOption option, Path file) {
    return with(option, OptionPaths.escaped(file.toAbsolutePath().toString()));
  }

  public AgentOptions with(RecordOption option, String value) {
    Map<RecordOption, String> more = new OwnMap<>();
    more.putAll(values);
    more.put(option, value);
    return new AgentOptions(more);
  }

  /** The output, with {@code %p} as the process id and the other escapes undone. */
  Path output(long pid) {
    return OptionPaths.parse(
        values.getOrDefault(RecordOption.OUTPUT, ProfileFile.DEFAULT_NAME), pid);
  }

  Path pins(long pid) {
    return OptionPaths.parse(value(RecordOption.PIN), pid);
  }

  boolean has(RecordOption option) {
    return values.containsKey(option);
  }

  /** The option's value, or an empty string. */
  String value(RecordOption option) {
    return values.getOrDefault(option, "");
  }

  @Nullable String engine() {
    return values.get(RecordOption.ENGINE);
  }

  /** The classes to count, which is none for the hot methods and when nothing is counted. */
  List<Glob> countPatterns() {
    List<Glob> patterns = new ArrayList<>();
    for (String pattern :
        counted().equals("hot") || counted().isEmpty()
            ? List.<String>of()
            : Texts.split(counted(), ',')) {
      if (pattern.isEmpty() || pattern.contains("/") || pattern.contains("::")) {
        throw new IllegalArgumentException(
            "count '" + counted() + "' is not a pattern of class names; write com.acme.* or hot");
      }
      if (pattern.equals("hot")) {
        throw new IllegalArgumentException(
            "count '" + counted() + "' mixes hot with patterns; give one or the other");
      }
      try {
        patterns.add(new Glob(pattern));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "count '" + pattern + "' " + e.getMessage() + "; mend it", e);
      }
    }
    return patterns;
  }

  /** The method whose calls are the operations. */
  @Nullable OperationMethod per() {
    return has(RecordOption.PER) ? new OperationMethod(value(RecordOption.PER)) : null;
  }

  /** Whether classes are to be given probes, for their lines or for one method's calls. */
  public boolean counts() {
    return has(RecordOption.COUNT) || has(RecordOption.PER);
  }

  /** Whether it takes {@code -javaagent} to carry these options out. */
  public boolean needsJavaAgent() {
    return counts() || has(RecordOption.PIN);
  }

  String counted() {
    return value(RecordOption.COUNT);
  }

  /** That of the first event. */
  long intervalNanos() {
    return requests.get(0).intervalNanos();
  }

  long delayNanos() {
    return delayNanos;
  }

  List<SamplingRequest> requests() {
    return requests;
  }

  /** The events to record, in their order. */
  public List<Event> events() {
    return SamplingRequest.eventsOf(requests);
  }

  /** The text that {@link #parse} reads. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    values.forEach(
        (option, value) ->
            text.add(option.spelling() + (value.isEmpty() ? "" : "=" + value.replace(",", ",,"))));
    return text.toString();
  }
}

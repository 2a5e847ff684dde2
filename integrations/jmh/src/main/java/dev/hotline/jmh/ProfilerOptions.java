package dev.hotline.jmh;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.profile.ProfilerException;

/**
 * The options after {@code -prof hotline:}, which semicolons separate as for JMH's own profilers.
 */
final class ProfilerOptions {
  private static final List<String> AGENT_VALUES =
      List.of("interval", "engine", "event", "count", "pin");
  private static final List<String> AGENT_SWITCHES = List.of("no-code", "inlining");
  private static final List<String> OWN_VALUES = List.of("dir", "lines", "search-dirs", "own");
  // In a virtual machine an interrupt can take 40 us, which at the agent's 1 ms would show in a
  // score.
  private static final String CPU_INTERVAL = "4ms";
  private static final String HELP =
      String.join(
          "\n",
          "Usage: -prof 'hotline:OPTION;OPTION...'",
          "  dir=DIR            where each benchmark's profile goes (default hotline-jmh)",
          "  lines=N            the lines in each table (default 10)",
          "  asm                also list the hot machine code, between its lines of source",
          "  search-dirs=A,B    directories, zips or jars that hold the sources",
          "  own=GLOBS          the classes that are yours (default: worked out)",
          "  interval=TIME      time between samples (default " + CPU_INTERVAL + ")",
          "  engine=NAME, event=A,B, count=PATTERN, pin=FILE, no-code, inlining",
          "                     as for 'hotline run'");

  private final Map<String, String> values = new LinkedHashMap<>();

  ProfilerOptions(String text) throws ProfilerException {
    for (String item : text.split(";")) {
      String[] parts = item.split("=", 2);
      if (!item.isBlank()) {
        take(parts[0].strip(), parts.length > 1 ? parts[1] : "");
      }
    }
    if (value("event", "cpu").matches("(.*[,+])?(cpu|all)([,+].*)?")) {
      values.putIfAbsent("interval", CPU_INTERVAL);
    }
    if (!value("lines", "10").matches("[1-9]\\d{0,5}")) {
      throw new ProfilerException("hotline: lines is not a number above 0; write lines=20");
    }
    try {
      directory();
    } catch (InvalidPathException e) {
      throw new ProfilerException(
          "hotline: dir is no path for this JVM; if it is not ASCII, set LC_ALL=C.UTF-8");
    }
  }

  private void take(String name, String value) throws ProfilerException {
    if (AGENT_VALUES.contains(name) || OWN_VALUES.contains(name)) {
      if (value.isEmpty()) {
        throw new ProfilerException("hotline: " + name + " needs a value\n" + HELP);
      }
      values.merge(
          name, value, (earlier, later) -> name.equals("event") ? earlier + "," + later : later);
    } else if (!name.equals("asm") && !AGENT_SWITCHES.contains(name)) {
      throw new ProfilerException(
          name.equals("help") ? HELP : "hotline: unknown option '" + name + "'\n" + HELP);
    } else if (value.isEmpty() || value.equals("true")) {
      values.put(name, "");
    } else if (!value.equals("false")) {
      throw new ProfilerException("hotline: " + name + " takes no value; write only " + name);
    }
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  String value(String name, String otherwise) {
    return values.getOrDefault(name, otherwise);
  }

  Path directory() {
    return Path.of(value("dir", "hotline-jmh"));
  }

  /** The agent's options, for a JVM that adds its recording to a profile. */
  String forAgent(Path profile) {
    StringBuilder text =
        new StringBuilder("append,output=").append(inAscii(escaped(profile.toString())));
    values.forEach(
        (name, value) -> {
          if (AGENT_SWITCHES.contains(name)) {
            text.append(',').append(name);
          } else if (AGENT_VALUES.contains(name)) {
            text.append(',').append(name).append('=').append(escaped(value));
          }
        });
    // As under 'hotline run', so that a report can say whether the pins held.
    return text.append(has("pin") ? ",inlining" : "").toString();
  }

  /** On Windows, the JVM garbles any other character in an agent's options. */
  private static String inAscii(String path) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < path.length(); i++) {
      char next = path.charAt(i);
      text.append(next < 0x80 ? next : String.format("%%u%04x", (int) next));
    }
    return text.toString();
  }

  private static String escaped(String value) {
    return value.replace(",", ",,").replace("%", "%%");
  }
}

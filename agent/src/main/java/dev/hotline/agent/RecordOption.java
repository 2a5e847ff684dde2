package dev.hotline.agent;

/** The agent's options. The command line offers those that it does not set itself. */
public enum RecordOption {
  OUTPUT("output", "FILE", "the profile to write (default profile.hotline)"),
  INTERVAL(
      "interval",
      "TIME",
      "time between the first event's samples (default 1ms, wall 5ms, macOS 10ms)"),
  ENGINE("engine", "NAME", "cycles, cpu-clock, poll, ctimer, jfr or timer (default: the best)"),
  EVENT(
      "event", "A,B", "cpu (default), wall[:TIME], alloc[:BYTES], lock[:TIME], live[:BYTES], all"),
  DELAY("delay", "TIME", "start sampling this long after the JVM starts, or the attach"),
  NO_CODE("no-code", "", "leave class files and machine code out of the profile"),
  COUNT("count", "PATTERN", "count each line of these classes, or of the 'hot' methods"),
  PER("per", "METHOD", "count each call of Class.method as one operation"),
  OPERATIONS("operations", "N", "the work that one run does, for costs per operation"),
  INLINING("inlining", "", "record the JIT's inlining decisions"),
  PIN("pin", "FILE", "apply these compiler directives, as 'hotline pin' writes them"),
  RUN("run", "SERIES:N", "the run that this JVM is part of"),
  APPEND("append", "", "add a recording to a profile that exists, and print nothing");

  private final String spelling;
  private final String argument;
  private final String help;

  RecordOption(String spelling, String argument, String help) {
    this.spelling = spelling;
    this.argument = argument;
    this.help = help;
  }

  public String spelling() {
    return spelling;
  }

  /** What the option's value is called, or an empty string for a switch. */
  public String argument() {
    return argument;
  }

  public String help() {
    return help;
  }
}

package dev.hotline.jfr;

/**
 * Goes through the events of one type that have a time, a thread and a stack. Each writer has its
 * own choice and order of fields, so they go by their names. One that the type lacks reads as 0.
 */
final class SampleEvents {
  private final Events.Walk walk;
  private final JfrType type;
  private final long[] values;
  private final int time;
  private final int thread;
  private final int stack;
  private final int objectClass;

  SampleEvents(Events.Walk walk, JfrType type) {
    this.walk = walk;
    this.type = type;
    this.values = new long[type.size() + 1];
    this.time = field("startTime");
    this.thread = field(has("sampledThread") ? "sampledThread" : "eventThread");
    this.stack = field("stackTrace");
    this.objectClass = field("objectClass");
  }

  boolean has(String name) {
    return field(name) < type.size();
  }

  /** What to ask {@link #get} for. */
  int field(String name) {
    return type.indexOf(name);
  }

  /** Moves to the next event, and returns false if there is none. */
  boolean next() {
    if (!walk.next()) {
      return false;
    }
    type.read(walk, values);
    return true;
  }

  long get(int field) {
    return values[field];
  }

  long ticks() {
    return values[time];
  }

  long thread() {
    return values[thread];
  }

  long stack() {
    return values[stack];
  }

  /** Gives this event to a sink. */
  void passTo(RawSink sink, long weight, boolean waiting) {
    sink.accept(ticks(), thread(), stack(), weight, waiting);
  }

  /** The same for a sample of allocation. */
  void passObjectTo(RawSink sink, long bytes) {
    sink.acceptObject(ticks(), thread(), stack(), bytes, values[objectClass]);
  }
}

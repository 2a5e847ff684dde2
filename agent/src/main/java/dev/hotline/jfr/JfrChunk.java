package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.JitLog;
import dev.hotline.format.Run;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One chunk of a JFR file. It has its own types, constants and clock. */
public final class JfrChunk {
  public static final String EXECUTION_SAMPLE = "jdk.ExecutionSample";
  public static final String CPU_TIME_SAMPLE = "jdk.CPUTimeSample";
  public static final String IN_NEW_TLAB = "jdk.ObjectAllocationInNewTLAB";
  public static final String OUTSIDE_TLAB = "jdk.ObjectAllocationOutsideTLAB";
  public static final String MONITOR_ENTER = "jdk.JavaMonitorEnter";
  public static final String THREAD_PARK = "jdk.ThreadPark";

  static final int CONSTANTS = 16;
  static final int METADATA = 24;

  static final int MAJOR_VERSION = 4;
  static final int START_NANOS = 32;
  static final int DURATION_NANOS = 40;
  private static final int START_TICKS = 48;
  private static final int TICKS_PER_SECOND = 56;

  private final byte[] bytes;
  private final long startNanos;
  private final long endNanos;
  private final long startTicks;
  private final double nanosPerTick;
  private final Metadata metadata;
  private final ConstantPools pools;
  private final Events events;
  private @Nullable Settings settings;

  JfrChunk(byte[] bytes) throws FormatException {
    if (bytes.length <= JfrFile.HEADER_BYTES) {
      throw new FormatException("a JFR chunk is cut short");
    }
    ByteBuffer header = ByteBuffer.wrap(bytes);
    this.bytes = bytes;
    this.startNanos = header.getLong(START_NANOS);
    this.endNanos = startNanos + header.getLong(DURATION_NANOS);
    this.startTicks = header.getLong(START_TICKS);
    this.nanosPerTick = 1e9 / (double) header.getLong(TICKS_PER_SECOND);
    try {
      if (!isReadable(header.getShort(MAJOR_VERSION)) || header.getLong(TICKS_PER_SECOND) <= 0) {
        throw new IllegalArgumentException("the header is not one of version 1 or 2");
      }
      this.metadata = new Metadata(new Cursor(bytes, offset(header, METADATA), null));
      this.pools = new ConstantPools(bytes, offset(header, CONSTANTS), metadata);
      this.events = new Events(bytes, metadata, pools);
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  static boolean isReadable(int majorVersion) {
    return majorVersion == 1 || majorVersion == 2;
  }

  private static int offset(ByteBuffer header, int field) {
    long offset = header.getLong(field);
    if (offset < JfrFile.HEADER_BYTES || offset >= header.limit()) {
      throw new IllegalArgumentException("the header points outside its chunk");
    }
    return (int) offset;
  }

  /** As it was written. Not to be changed. */
  public byte[] bytes() {
    return bytes;
  }

  /** Those that have a method on one of its stacks, among other names. */
  public List<String> classNames() throws FormatException {
    try {
      return pools.classesOfMethods();
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  /** The samples without a stack that the native library has noted in it. */
  public long unplaced() {
    return TickerNotes.countUnplaced(this);
  }

  /** When the chunk began, in nanoseconds since 1970. */
  public long startNanos() {
    return startNanos;
  }

  public long endNanos() {
    return endNanos;
  }

  /** When the chunk began, on its writer's own clock. */
  public long startTicks() {
    return startTicks;
  }

  double nanosPerTick() {
    return nanosPerTick;
  }

  /** The time from the chunk's start to a reading of its writer's clock. */
  long nanosUntil(long ticks) {
    return (long) ((double) (ticks - startTicks) * nanosPerTick);
  }

  /** What this chunk says about its JVM and an event. Some facts are in the first chunk only. */
  public Run facts(Event event) throws FormatException {
    try {
      return new JfrFacts(this, isFromAsyncProfiler())
          .ofJvm()
          .with(new SamplerFacts(this).read(event));
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  /**
   * What it says about its JVM alone.
   *
   * @param sampledByAsync whether async-profiler sampled that JVM from this chunk's start
   */
  public Run jvmFacts(boolean sampledByAsync) throws FormatException {
    try {
      return new JfrFacts(this, sampledByAsync).ofJvm();
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  /**
   * Takes the settings of the writer's chunk before, if it has none. async-profiler writes them in
   * its first chunk only. Returns those that now hold.
   */
  public Settings inherit(@Nullable Settings earlier) throws FormatException {
    try {
      if (earlier != null && !events.has(Settings.EVENT)) {
        settings = earlier;
      }
      return settings();
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  Settings settings() {
    if (settings == null) {
      settings = new Settings(events, metadata);
    }
    return settings;
  }

  /** The samples that the JDK says it dropped. */
  long lost() throws FormatException {
    long lost = 0;
    try {
      for (Events.Walk event = events.of("jdk.CPUTimeSamplesLost"); event.next(); ) {
        event.skipNumbers(1); // The time. This event has its thread last, after the count.
        lost += Math.max(0, event.whole());
      }
    } catch (RuntimeException e) {
      throw damaged(e);
    }
    return lost;
  }

  /** The JIT's compilations, decisions and deoptimizations, if their events were on. */
  public JitLog jitLog() throws FormatException {
    try {
      return new JfrJit(this).read();
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  Metadata metadata() {
    return metadata;
  }

  ConstantPools pools() {
    return pools;
  }

  Events events() {
    return events;
  }

  /** Datadog's profiler descends from it, and counts too. */
  public boolean isFromAsyncProfiler() {
    return metadata.idOf("profiler.Log") != Metadata.UNDECLARED;
  }

  /** A number among an event's settings. */
  OptionalLong setting(String event, String name) {
    String value = settings().of(event).getOrDefault(name, "");
    return value.matches("[0-9]{1,14}")
        ? OptionalLong.of(Long.parseLong(value))
        : OptionalLong.empty();
  }

  static FormatException damaged(RuntimeException cause) {
    return new FormatException("a JFR chunk is damaged", cause);
  }
}

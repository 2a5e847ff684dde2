package dev.hotline.annotator.read;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.format.CodeLocator;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.JitLog;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.SampleSink;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.JfrSamples;
import dev.hotline.jfr.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Turns a foreign JFR file into the blocks that the agent would have written. */
final class JfrImport {
  // Chunks of one recording follow each other far more closely than this.
  private static final long MAX_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final ProfileBuilder profile;
  private final Path workingDirectory;
  private final LongConsumer reached;
  // Those of superseded chunks, by the time at which each ends.
  private final NavigableMap<Long, JitLog> spareJitLogs = new TreeMap<>();
  private @Nullable RuntimeException cancelled;
  private boolean afterDamage;
  private @Nullable Settings asyncSettings;
  private @Nullable Part part;

  JfrImport(ProfileBuilder profile, Path workingDirectory, LongConsumer reached) {
    this.reached = reached;
    this.profile = profile;
    this.workingDirectory = workingDirectory;
  }

  void read(Path path, String shown, boolean isCutShort) throws IOException {
    boolean damaged = isCutShort;
    try (JfrFile file = new JfrFile(path)) {
      file.checkVersion();
      TwoWriters writers = new TwoWriters(path, profile.event());
      for (boolean more = true; more; ) {
        try {
          Window window = readNext(file, writers);
          // The chunk's bytes, which may be most of the heap, can go before its samples are added.
          reached.accept(file.size() - file.unread());
          more = window != null;
          if (window != null && part != null) {
            part.add(window);
          }
        } catch (FormatException e) {
          if (cancelled != null) {
            throw cancelled;
          }
          damaged = true;
          afterDamage = true;
        }
      }
      damaged |= file.unread() > 0;
    }
    if (part == null) {
      throw new FormatException(
          "it is a JFR recording with no whole chunk; stop or dump the recording, and copy it again");
    }
    part.finish();
    if (damaged) {
      profile.warn(Diagnostic.of(DiagnosticKind.DAMAGED_JFR).with("file", shown));
    }
  }

  private @Nullable Window readNext(JfrFile file, TwoWriters writers) throws IOException {
    long begins = file.size() - file.unread();
    JfrChunk chunk = file.next();
    long size = file.size() - file.unread() - begins;
    if (chunk == null) {
      return null;
    }
    asyncSettings = chunk.isFromAsyncProfiler() ? chunk.inherit(asyncSettings) : asyncSettings;
    if (writers.isSuperseded(begins)) {
      profile.offers(eventsOf(chunk, Set.of()));
      if (!chunk.isFromAsyncProfiler()) {
        spareJitLogs.put(chunk.endNanos(), chunk.jitLog());
      }
      return new WindowBuilder(0).build();
    }
    Run facts = writers.factsFor(begins).with(chunk.facts(profile.event()));
    // Recordings can be joined with cat, so one file may hold several.
    if (part == null || !part.continuesIn(chunk, facts)) {
      if (part != null) {
        part.finish();
      }
      part = new Part(chunk.isFromAsyncProfiler(), chunk.startNanos(), facts.has(Fact.WHY_COARSE));
    }
    afterDamage = false;
    // One chunk may be the whole file, and its samples come about in the order of their times.
    double span = (double) Math.max(1, chunk.endNanos() - chunk.startNanos());
    return part.read(
        chunk,
        facts,
        writers.taken(begins),
        nanos -> {
          double share = Math.max(0, Math.min(1, (double) (nanos - chunk.startNanos()) / span));
          try {
            reached.accept(begins + (long) (share * (double) size));
          } catch (RuntimeException e) {
            cancelled = e; // The chunk's reader takes any exception for damage.
            throw e;
          }
        });
  }

  /** Those of a chunk's events that are not known already. */
  private static Set<Event> eventsOf(JfrChunk chunk, Set<Event> known) throws FormatException {
    Set<Event> events = EnumSet.noneOf(Event.class);
    for (Event event : Event.values()) {
      if (!known.contains(event) && JfrSamples.occur(event, chunk)) {
        events.add(event);
      }
    }
    return events;
  }

  /** Whether two chunks' facts do not contradict each other on a point. */
  static boolean agree(Fact fact, Run one, Run other) {
    return !one.has(fact) || !other.has(fact) || one.text(fact).equals(other.text(fact));
  }

  /** One recording of the file. */
  private final class Part {
    private final JfrSamples samples = new JfrSamples(profile.event());
    private final Set<Event> events = EnumSet.noneOf(Event.class);
    private final Set<String> classNames = new HashSet<>();
    private final List<JitLog> jitLogs = new ArrayList<>();
    private final long startNanos;
    private final boolean async;
    private final boolean coarse;
    private Run known = new Run();
    private @Nullable RecordingBuilder recording;
    private long endNanos;
    private long lost;

    Part(boolean async, long startNanos, boolean coarse) {
      this.async = async;
      this.startNanos = startNanos;
      this.coarse = coarse;
    }

    boolean continuesIn(JfrChunk chunk, Run facts) {
      long gap = chunk.startNanos() - endNanos;
      // A chunk that was lost leaves a gap.
      return gap > -MAX_GAP_NANOS
          && (gap < MAX_GAP_NANOS || afterDamage)
          && chunk.isFromAsyncProfiler() == async
          && agree(Fact.PID, known, facts)
          && agree(Fact.INTERVAL_NANOS, known, facts);
    }

    /** Leaves out the samples of the times that are {@code taken}. */
    Window read(JfrChunk chunk, Run facts, NavigableMap<Long, Long> taken, LongConsumer timeReached)
        throws FormatException {
      known = known.with(facts);
      endNanos = chunk.endNanos();
      events.addAll(eventsOf(chunk, events));
      jitLogs.add(chunk.jitLog());
      WindowBuilder sums =
          coarse
              ? new WindowBuilder(startNanos, CodeLocator.ALL_COARSE)
              : new WindowBuilder(startNanos);
      SampleSink untaken =
          (nanos, event, thread, stack, weight, address) -> {
            Map.Entry<Long, Long> time = taken.floorEntry(nanos);
            if (time == null || nanos >= time.getValue()) {
              sums.accept(nanos, event, thread, stack, weight, address);
            }
          };
      lost +=
          taken.isEmpty()
              ? samples.read(chunk, chunk.startNanos(), sums, timeReached)
              : samples.read(chunk, chunk.startNanos(), untaken);
      return sums.build();
    }

    void add(Window window) {
      window.stacks().frames().forEach(frame -> classNames.add(frame.method().className()));
      if (!window.sums().isEmpty()) {
        recording().write(window);
      }
    }

    /** Made on demand, since a recording of other events alone is no part of the profile. */
    private RecordingBuilder recording() {
      if (recording == null) {
        recording = profile.newRecording();
      }
      return recording;
    }

    void finish() throws IOException {
      if (!events.isEmpty() && !profile.admits(events)) {
        return;
      }
      recording()
          .write(
              known
                  .with(samples.facts())
                  .with(
                      Fact.EVENTS,
                      events.size() > 1
                          ? events.stream().map(Event::toString).collect(joining(","))
                          : "")
                  .with(Fact.START_MILLIS, startNanos / 1_000_000)
                  .with(
                      Fact.NO_CODE, "a JFR file holds no machine code; record with 'hotline run'"));
      Map<Long, JitLog> spare = spareJitLogs.headMap(endNanos + MAX_GAP_NANOS);
      jitLogs.addAll(spare.values());
      spare.clear();
      jitLogs.stream().filter(log -> !log.decisions().isEmpty()).forEach(recording()::write);
      recording().write(new Status(Math.max(0, endNanos - startNanos), 0, lost, 0, true));
      new ClassPath(workingDirectory, known.text(Fact.CLASS_PATH))
          .describe(classNames, recording());
    }
  }
}

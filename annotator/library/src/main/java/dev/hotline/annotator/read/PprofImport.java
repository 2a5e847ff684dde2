package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.PprofNotes;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.read.PprofFile.Label;
import dev.hotline.annotator.read.PprofFile.Line;
import dev.hotline.annotator.read.PprofFile.Location;
import dev.hotline.annotator.read.PprofFile.Sample;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a pprof into the blocks that the agent would have written. */
final class PprofImport {
  private static final Set<String> THREAD_LABELS =
      Set.of("thread", "thread name", "thread_name", "thread.name");
  private static final Set<String> TIME_LABELS = Set.of("timestamp_ns", "end_timestamp_ns");
  private static final Pattern JFRCONV_THREAD = Pattern.compile("\\[(.*) tid=\\d+]");
  // A pprof has no states of threads, but in these native methods a thread does little else.
  private static final Pattern WAITS =
      Pattern.compile(
          "jdk.internal.misc.Unsafe.park|sun.misc.Unsafe.park|java.lang.Object.wait0?"
              + "|java.lang.Thread.sleep(?:Nanos)?0?|java.net.SocketInputStream.socketRead0"
              + "|java.net.PlainSocketImpl.socket(?:Accept|Connect)"
              + "|sun.nio.ch.(?:Net.(?:poll|accept)|ServerSocketChannelImpl.accept0|EPoll.wait"
              + "|EPollArrayWrapper.epollWait|KQueue.poll)");
  private static final long LONGEST_NANOS = TimeUnit.DAYS.toNanos(3650);
  // A stack names a location in one byte, and that may stand for many frames.
  private static final int MOST_FRAMES_PER_BYTE = 16;

  // Our export has a function for each row that is on no line. These lead to the same rows.
  private static final Map<String, String> THREADS_OF_ROWS =
      Map.of(
          "[Hotline agent]", ThreadRole.AGENT_PREFIX,
          "[JIT]", "C2 CompilerThread",
          "[GC]", "GC Thread#",
          "[JVM]", "VM Thread");
  private static final Map<String, Frame> MARKS_OF_ROWS =
      Map.of("[Kernel]", Marks.KERNEL, "[In step with the tick]", Marks.IN_STEP);

  private final PprofFile file;
  private final Event event;
  private final boolean ours;
  private final boolean endsInClass;
  private final PprofNames names;
  private final WindowBuilder window = new WindowBuilder(0);
  private final StackTree.Builder stacks = window.stacks();
  private final Map<Long, Place> places = new HashMap<>();
  private final Map<Long, Place> placesByAddress = new HashMap<>();
  private final Map<String, String> threads = new HashMap<>();
  private long framesLeft;
  private int depth;
  private long rows;
  private long rowsWithThread;
  private long rowsWithTime;

  /**
   * A location.
   *
   * @param frameIds outermost first
   * @param thread for a row of our export, a thread that has that row
   * @param mayBeClass whether it is one name with no line
   * @param waits whether another profiler's sample of wall time is a wait if it has this location
   */
  private record Place(List<Integer> frameIds, String thread, boolean mayBeClass, boolean waits) {}

  static void read(
      Path path,
      Selection selection,
      ProfileBuilder profile,
      Path workingDirectory,
      LongConsumer reached)
      throws IOException {
    PprofFile file = new PprofFile(path);
    PprofImport pprof = new PprofImport(file, selection.event());
    Set<Event> events = PprofMeasure.eventsOf(file);
    if (profile.admits(events)) {
      PprofMeasure measure = new PprofMeasure(file, selection.event(), pprof.ours);
      file.forEachSample(
          sample -> {
            pprof.add(sample, measure);
            reached.accept(sample.position);
          });
      pprof.check(selection);
      pprof.writeTo(profile.newRecording(), measure, workingDirectory);
    }
  }

  private PprofImport(PprofFile file, Event event) throws FormatException {
    this.file = file;
    this.event = event;
    this.ours = file.hasComment(PprofNotes.SIGNATURE);
    this.endsInClass = !event.isTimed() && file.hasComment("Produced by async-profiler");
    this.names = ours ? new ExportedNames() : new ForeignNames();
    this.framesLeft = StackTree.MAX_DEPTH + (long) MOST_FRAMES_PER_BYTE * file.size();
    for (Map.Entry<Long, Location> location : file.locations().entrySet()) {
      Place place = placeOf(location.getValue().lines());
      places.put(location.getKey(), place);
      if (ours) {
        placesByAddress.put(location.getValue().address(), place);
      }
    }
    if (!places.isEmpty() && !names.areOfJvm()) {
      throw new FormatException(
          "it is a pprof with no Java method in it; download a JVM's, or read it with 'go tool"
              + " pprof'");
    }
  }

  private Place placeOf(List<Line> lines) throws FormatException {
    Integer[] frameIds = new Integer[lines.size()];
    String name = "";
    boolean waits = false;
    for (int i = 0; i < frameIds.length; i++) {
      Line line = lines.get(frameIds.length - 1 - i);
      PprofFile.Function function = file.function(line.function());
      name = function.name();
      Frame mark = ours ? MARKS_OF_ROWS.get(name) : null;
      Frame frame = mark == null ? names.frameOf(function, line.number()) : mark;
      frameIds[i] = stacks.frameId(frame);
      waits |=
          !ours && event == Event.WALL && WAITS.matcher(frame.method().qualifiedName()).matches();
    }
    return new Place(
        List.of(frameIds),
        ours ? THREADS_OF_ROWS.getOrDefault(name, "") : "",
        lines.size() == 1 && lines.get(0).number() == 0,
        waits);
  }

  private void add(Sample sample, PprofMeasure measure) throws FormatException {
    long weight = measure.weightOf(sample);
    if (weight == 0) {
      return;
    }
    String thread = "";
    int stack = StackTree.EMPTY;
    boolean waits = false;
    depth = 0;
    for (int i = sample.locations.size() - 1; i >= 0; i--) {
      Place place = places.get(sample.locations.get(i));
      if (place == null) {
        throw PprofFile.damaged();
      }
      // jfrconv puts the class of the object or of the lock on top, which reads like a method.
      if (i > 0 || !endsInClass || !place.mayBeClass()) {
        stack = push(stack, place);
        thread = place.thread();
        waits |= place.waits();
      }
    }
    stack = waits ? stacks.push(stack, stacks.frameId(Marks.WAITING)) : stack;
    long nanos = -1;
    boolean named = false;
    for (Label label : sample.labels) {
      if (THREAD_LABELS.contains(label.key()) && !label.text().isEmpty()) {
        thread = threads.computeIfAbsent(label.text(), PprofImport::threadOf);
        named = true;
      } else if (TIME_LABELS.contains(label.key()) && file.startNanos() > 0 && label.number() > 0) {
        nanos = Math.max(0, label.number() - file.startNanos());
      }
    }
    rows++;
    rowsWithThread += named ? 1 : 0;
    rowsWithTime += nanos >= 0 ? 1 : 0;
    window.acceptSum(
        nanos,
        event,
        thread,
        ours ? withCallees(stack, sample.labels) : stack,
        measure.countOf(sample),
        weight);
  }

  private static String threadOf(String label) {
    Matcher decorated = JFRCONV_THREAD.matcher(label);
    return decorated.matches() ? decorated.group(1) : label;
  }

  /** Our export ends a stack at the frame that has its self, and has the rest in labels. */
  private int withCallees(int charged, List<Label> labels) throws FormatException {
    int stack = charged;
    String callee = "";
    for (int i = labels.size() - 1; i >= 0; i--) {
      Label label = labels.get(i);
      Place place = placesByAddress.get(label.number());
      if (label.key().equals(PprofNotes.WAITS_IN) && label.number() != 0 && place != null) {
        stack = push(stack, place);
      } else if (label.key().equals(PprofNotes.CALLEE)) {
        callee = label.text();
      }
    }
    return stack != charged || callee.isEmpty()
        ? stack
        : stacks.push(stack, stacks.frameId(PprofNames.nativeFrame(new Method("", callee, ""))));
  }

  private int push(int caller, Place place) throws FormatException {
    depth += place.frameIds().size();
    PprofFile.checkDepth(depth);
    framesLeft -= place.frameIds().size();
    if (framesLeft < 0) {
      throw PprofFile.tooLarge("whose stacks have more than 16 frames for each of its bytes");
    }
    int stack = caller;
    for (int frameId : place.frameIds()) {
      stack = stacks.push(stack, frameId);
    }
    return stack;
  }

  /** A choice that the file cannot make would silently keep all of it or none. */
  private void check(Selection selection) throws FormatException {
    if (!selection.threads().isEmpty() && rows > 0 && rowsWithThread == 0) {
      throw new FormatException(
          "it is a pprof whose samples name no threads; leave out --thread, or choose the threads"
              + " where you got it");
    } else if ((selection.fromNanos() > 0 || selection.toNanos() < Long.MAX_VALUE)
        && rowsWithTime < rows) {
      throw new FormatException(
          "it is a pprof whose samples have no times; leave out --from and --to, and choose the"
              + " time where you got it");
    }
  }

  private void writeTo(RecordingBuilder recording, PprofMeasure measure, Path workingDirectory)
      throws IOException {
    Run facts =
        measure
            .facts()
            .with(Fact.ENGINE, Recording.PPROF)
            .with(Fact.START_MILLIS, Math.max(0, file.startNanos()) / 1_000_000);
    recording.write(
        ours
            ? facts
            : facts.with(Fact.NO_CODE, "a pprof holds no machine code; record with 'hotline run'"));
    recording.write(window.build());
    // A query with no start gives Pyroscope's profiles the time since 1970 as their duration.
    long duration = file.durationNanos();
    recording.write(
        new Status(duration < 0 || duration > LONGEST_NANOS ? 0 : duration, 0, 0, 0, true));
    names.describe(new ClassPath(workingDirectory, ""), recording);
  }
}

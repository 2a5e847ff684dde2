package dev.hotline.agent;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.code.NmethodLocator;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.ThisProcess;
import dev.hotline.agent.listener.Batch;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.agent.sampler.Sampler;
import dev.hotline.format.Block;
import dev.hotline.format.CodeMap;
import dev.hotline.format.Counts;
import dev.hotline.format.Event;
import dev.hotline.format.HeldProfile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Writes a recording's blocks in their order, and keeps its totals. */
final class RecordingWriter implements WindowSink, Closeable {
  private final ProfileWriter out;
  private final Run facts;
  private final List<Event> events;
  private final CodeCapture code;
  private final NmethodLocator locator;
  private final SampleListener listener;
  private final Sampler sampler;
  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private final long startCpuNanos = ThisProcess.cpuNanos();
  private final CopyOnWriteArrayList<String> warnings = new CopyOnWriteArrayList<>();
  private volatile @Nullable Status atEnd;
  private volatile boolean starved;
  private CodeMap codeMap = new CodeMap();
  private long samples;
  private long unplaced;
  private long sampleNanos;
  private int warningsWritten;
  private boolean begun;
  private @Nullable HeldProfile held;

  RecordingWriter(
      ProfileWriter out,
      Run facts,
      CodeCapture code,
      NmethodLocator locator,
      SampleListener listener,
      Sampler sampler) {
    this.out = out;
    this.facts = facts;
    this.code = code;
    this.locator = locator;
    this.listener = listener;
    this.sampler = sampler;
    this.events = facts.events().isEmpty() ? List.of(Event.CPU) : facts.events();
    this.sampleNanos = facts.of(Event.CPU).number(Fact.SAMPLE_NANOS);
    if (facts.has(Fact.WARNING)) {
      warnings.add(facts.text(Fact.WARNING));
    }
  }

  /** The flags are slow to get, so they are left to this, which the program does not wait for. */
  void begin() throws IOException {
    if (!begun) {
      out.write(facts.with(Fact.START_MILLIS, startMillis).with(Fact.JVM_FLAGS, Jvm.flags()));
      locator.survey();
      begun = true;
    }
  }

  /** Keeps the output open until the {@link #summary}, in case it is removed meanwhile. */
  void hold(Path output) throws IOException {
    held = new HeldProfile(output);
  }

  /** Writes counts, after what leads from their classes to the sources. */
  void add(Counts counts) throws IOException {
    Set<String> classes = new HashSet<>();
    counts.methods().forEach(method -> classes.add(method.method().className()));
    code.describe(classes, out);
    if (!classes.isEmpty() || !counts.skipped().isEmpty()) {
      out.write(counts);
    }
  }

  /** The event that says which code is hot, which is CPU time wherever that is recorded. */
  Event firstEvent() {
    return events.get(0);
  }

  long startNanos() {
    return startNanos;
  }

  void add(Block block) throws IOException {
    out.write(block);
  }

  /** Adds to the recording's warning, unless that has it already. */
  void warn(String warning) {
    warnings.addIfAbsent(warning);
  }

  /** Notes that samples were lost to a full heap. It allocates nothing. */
  void starve() {
    starved = true;
  }

  WindowBuilder newWindow() {
    return new WindowBuilder(startNanos, locator);
  }

  /** Stops the clocks, so that writing the last window does not count as time that was sampled. */
  void samplingEnds() {
    atEnd = clocks();
  }

  @Override
  public void accept(Window window, @Nullable Batch batch, boolean last) throws IOException {
    Status clocks = clocks();
    // The code goes first, so that a file that is cut has the code of every sample in it.
    if (!window.sums().isEmpty()) {
      code.record(window, batch == null ? List.of() : batch.classNames(), out);
      locator.explain(out);
    } else if (batch != null && batch.samples() > 0) {
      code.describe(batch.classNames(), out);
    }
    if (batch != null) {
      codeMap.add(window);
    } else if (!window.sums().isEmpty()) {
      out.write(window);
      samples += window.samples();
    }
    if (batch != null && !batch.isToCome()) {
      write(batch);
    } else if (sampler.writesBatches() && !last) {
      return; // A status says that all samples before it are in the file.
    }
    writeSampleNanos();
    if (last && events.contains(Event.LIVE)) {
      out.write(new Run().with(Event.LIVE, sampler.facts(Event.LIVE)));
    }
    long drained = 0;
    for (Event event : events) {
      drained += listener.drained(event);
    }
    double dropped = (double) Math.max(0, drained - samples) / (double) Math.max(1, drained);
    writeWarnings(dropped > 0);
    Status status =
        new Status(
            clocks.elapsedNanos(),
            sampler.cpuNanos() > 0 ? sampler.cpuNanos() : clocks.cpuNanos(),
            lost(firstEvent(), dropped),
            sampler.gapNanos(firstEvent()),
            last);
    for (Event event : events.subList(1, events.size())) {
      status = status.with(event, lost(event, dropped), sampler.gapNanos(event));
    }
    out.write(status);
  }

  /** Takes the share of all samples that left the listener and never reached the file. */
  private long lost(Event event, double dropped) {
    return listener.lost(event) + Math.round(dropped * (double) listener.drained(event));
  }

  private void write(Batch batch) throws IOException {
    CodeMap itsCode = codeMap;
    codeMap = new CodeMap();
    if (batch.samples() + batch.unplaced() > 0) {
      out.write(batch.toChunk(startNanos, itsCode));
      samples += batch.samples();
      unplaced += batch.unplaced();
    }
  }

  /** An engine may learn it only from its samples. */
  private void writeSampleNanos() throws IOException {
    long nanos = sampler.facts(Event.CPU).number(Fact.SAMPLE_NANOS);
    if (nanos != sampleNanos) {
      Run fact = new Run().with(Fact.SAMPLE_NANOS, nanos);
      out.write(events.size() == 1 ? fact : new Run().with(Event.CPU, fact));
      sampleNanos = nanos;
    }
  }

  /** They are written as they come, since a JVM in trouble may never reach its end. */
  private void writeWarnings(boolean hasDropped) throws IOException {
    if (starved || hasDropped) {
      warn("samples were lost while the heap was full; give the program more with -Xmx");
    }
    int count = warnings.size();
    if (count > warningsWritten) {
      out.write(new Run().with(Fact.WARNING, String.join("; ", warnings)));
      warningsWritten = count;
    }
  }

  private Status clocks() {
    Status end = atEnd;
    if (end != null) {
      return end;
    }
    long cpuNanos = Math.max(0, ThisProcess.cpuNanos() - startCpuNanos);
    return new Status(System.nanoTime() - startNanos, cpuNanos, 0, 0, false);
  }

  /** The agent's one message, for when the organizer has ended. */
  String summary(Path output) throws IOException {
    String place = output.toString();
    try (HeldProfile profile = held) {
      if (profile != null && !profile.isInPlace()) {
        place = profile.rescue() + ", after " + output + " was removed or replaced in mid-run";
      }
    }
    List<String> all = new ArrayList<>(warnings);
    List<String> engines = new ArrayList<>();
    for (Event event : events) {
      Run its = facts.with(Fact.WARNING, "").of(event);
      engines.add(its.text(Fact.ENGINE) + (events.size() == 1 ? "" : " (" + event + ")"));
      if (its.has(Fact.WARNING)) {
        all.add(its.text(Fact.WARNING));
      }
    }
    return (samples + unplaced)
        + " samples from "
        + String.join(", ", engines)
        + " are in "
        + place
        + (all.isEmpty() ? "" : "; " + String.join("; ", all));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}

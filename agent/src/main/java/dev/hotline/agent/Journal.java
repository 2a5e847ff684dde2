package dev.hotline.agent;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.code.Grain;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.agent.sampler.Sampler;
import dev.hotline.format.Counts;
import dev.hotline.format.JitLog;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Writes a recording's blocks in their order, and keeps its totals. */
final class Journal implements WindowSink, Closeable {
  private final ProfileWriter out;
  private final Run facts;
  private final CodeCapture code;
  private final Grain grain;
  private final SampleListener listener;
  private final Sampler sampler;
  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private final long startCpuNanos = Jvm.cpuNanos();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private volatile @Nullable Status atEnd;
  private long samples;

  Journal(
      ProfileWriter out,
      Run facts,
      CodeCapture code,
      Grain grain,
      SampleListener listener,
      Sampler sampler) {
    this.out = out;
    this.facts = facts;
    this.code = code;
    this.grain = grain;
    this.listener = listener;
    this.sampler = sampler;
    if (facts.has(Fact.WARNING)) {
      warnings.add(facts.text(Fact.WARNING));
    }
  }

  /** The flags are slow to get, so they are left to this, which the program does not wait for. */
  void begin() throws IOException {
    out.write(facts.with(Fact.START_MILLIS, startMillis).with(Fact.JVM_FLAGS, Jvm.flags()));
    grain.survey();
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

  long startNanos() {
    return startNanos;
  }

  void add(Run more) throws IOException {
    out.write(more);
  }

  void add(JitLog log) throws IOException {
    out.write(log);
  }

  /** Adds to the warning that the recording ends with. */
  void warn(String warning) {
    warnings.add(warning);
  }

  WindowBuilder newWindow() {
    return new WindowBuilder(startNanos, grain);
  }

  /** Stops the clocks, so that writing the last window does not count as time that was sampled. */
  void samplingEnds() {
    atEnd = status(false);
  }

  @Override
  public void accept(Window window, boolean last) throws IOException {
    Status status = status(last);
    if (!window.sums().isEmpty()) {
      // The code goes first, so that a file that is cut has the code of every window in it.
      code.record(window, out);
      grain.explain(out);
      out.write(window);
    }
    samples += window.samples();
    if (last && !warnings.isEmpty()) {
      out.write(new Run().with(Fact.WARNING, String.join("; ", warnings)));
    }
    out.write(status);
  }

  private Status status(boolean ended) {
    Status end = atEnd;
    return new Status(
        end == null ? System.nanoTime() - startNanos : end.elapsedNanos(),
        end == null ? Math.max(0, Jvm.cpuNanos() - startCpuNanos) : end.cpuNanos(),
        listener.lost(),
        sampler.gapNanos(),
        ended);
  }

  /** The agent's one message, for when the organizer has ended. */
  String summary(Path output) {
    String warning = warnings.isEmpty() ? "" : "; " + String.join("; ", warnings);
    return samples + " samples from " + facts.text(Fact.ENGINE) + " are in " + output + warning;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}

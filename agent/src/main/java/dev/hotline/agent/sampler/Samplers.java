package dev.hotline.agent.sampler;

import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The samplers of one recording, as one that keeps its samples until it is drained. */
final class Samplers implements Sampler {
  // A sampler that wants its polls sooner than this cannot wait for another's drain.
  private static final long PATIENT_NANOS = TimeUnit.SECONDS.toNanos(4);

  // An event's own engine comes before those that supplement it.
  private final List<Sampler> members = new ArrayList<>();
  private final List<List<Event>> events = new ArrayList<>();

  void add(Sampler sampler, List<Event> itsEvents) {
    members.add(sampler);
    events.add(itsEvents);
  }

  /** For when all have been added. */
  Sampler asOne() {
    if (members.size() == 1) {
      return members.get(0);
    }
    members.replaceAll(it -> it.pollNanos() < PATIENT_NANOS ? new SelfDriven(it) : it);
    return this;
  }

  /** Stops them for a recording that will not begin. */
  void abandon() throws IOException {
    stop(SampleListener.closed());
  }

  @Override
  public Run facts(Event event) {
    Run facts = new Run();
    for (int i = 0; i < members.size(); i++) {
      facts = events.get(i).contains(event) ? facts.with(members.get(i).facts(event)) : facts;
    }
    return facts;
  }

  @Override
  public void begin(SampleListener listener) {
    members.forEach(it -> it.begin(listener));
  }

  @Override
  public long pollNanos() {
    return PATIENT_NANOS;
  }

  /** A batch comes last, since the status after it says that all samples so far are written. */
  @Override
  public void poll(SampleListener listener) throws IOException {
    for (boolean batches : new boolean[] {false, true}) {
      for (Sampler member : members) {
        if (member.writesBatches() == batches) {
          member.poll(listener);
        }
      }
    }
  }

  @Override
  public void forgetLines(SampleListener listener) throws IOException {
    for (Sampler member : members) {
      member.forgetLines(listener);
    }
  }

  /**
   * CPU time ends first, so that it has nothing of what the others do at their end. Live objects
   * come last, since they wait for the collector.
   */
  @Override
  public void stop(SampleListener listener) throws IOException {
    List<Sampler> order = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      boolean first = events.get(i).contains(Event.CPU) || members.get(i).stopsFirst();
      order.add(first ? 0 : order.size(), members.get(i));
    }
    for (int i = 0; i < members.size(); i++) {
      if (events.get(i).contains(Event.LIVE)) {
        order.add(order.remove(order.indexOf(members.get(i))));
      }
    }
    stop(order, 0, listener);
  }

  private static void stop(List<Sampler> order, int from, SampleListener listener)
      throws IOException {
    if (from < order.size()) {
      try {
        order.get(from).stop(listener);
      } finally {
        stop(order, from + 1, listener);
      }
    }
  }

  @Override
  public List<String> warnings() {
    List<String> all = new ArrayList<>();
    members.forEach(it -> all.addAll(it.warnings()));
    return all;
  }

  @Override
  public boolean writesBatches() {
    boolean any = false;
    for (Sampler member : members) {
      any |= member.writesBatches();
    }
    return any;
  }

  @Override
  public boolean keepsDebugRecords() {
    boolean any = false;
    for (Sampler member : members) {
      any |= member.keepsDebugRecords();
    }
    return any;
  }

  @Override
  public long gapNanos(Event event) {
    for (int i = 0; i < members.size(); i++) {
      if (events.get(i).contains(event)) {
        return members.get(i).gapNanos(event);
      }
    }
    return 0;
  }

  @Override
  public long cpuNanos() {
    long most = 0;
    for (Sampler member : members) {
      most = Math.max(most, member.cpuNanos());
    }
    return most;
  }
}

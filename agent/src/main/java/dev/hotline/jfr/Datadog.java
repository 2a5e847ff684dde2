package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;

/**
 * The samples of Datadog's profiler, which has a type of event of its own for each thing that it
 * measures.
 */
final class Datadog {
  private static final String CPU = "datadog.ExecutionSample";
  private static final String WALL = "datadog.MethodSample";
  private static final String ALLOC = "datadog.ObjectSample";

  private Datadog() {}

  static boolean hasWritten(JfrChunk chunk) {
    return chunk.metadata().named(CPU) != null
        && (chunk.isFromAsyncProfiler() || chunk.events().has(CPU));
  }

  static Run facts(JfrChunk chunk, Event event) {
    Run run = new Run().with(Fact.ENGINE, "datadog").with(Fact.EVENT, event);
    if (event == Event.ALLOC) {
      return run; // It changes the bytes between samples as it goes.
    }
    return run.with(
        Fact.INTERVAL_NANOS, chunk.setting(event == Event.CPU ? CPU : WALL, "interval").orElse(0));
  }

  static void read(JfrChunk chunk, Event event, RawSink sink) {
    if (event == Event.ALLOC) {
      readAllocations(chunk, sink);
    } else if (event.isTimed()) {
      readTimes(chunk, event == Event.CPU ? CPU : WALL, sink);
    }
  }

  private static void readTimes(JfrChunk chunk, String type, RawSink sink) {
    SampleEvents in = chunk.events().samplesOf(type);
    int state = in.field("state");
    for (int weight = in.field("weight"); in.next(); ) {
      String name =
          type.equals(WALL) ? chunk.pools().constant("jdk.types.ThreadState", in.get(state)) : "";
      in.passTo(
          sink,
          Math.max(1, in.get(weight)),
          !name.isEmpty() && !name.endsWith("RUNNABLE") && !name.equals("UNKNOWN"));
    }
  }

  /** A weight is how many objects of that size the sample stands for. */
  private static void readAllocations(JfrChunk chunk, RawSink sink) {
    SampleEvents in = chunk.events().samplesOf(ALLOC);
    int size = in.field("size");
    for (int weight = in.field("weight"); in.next(); ) {
      double objects = Math.max(1, Float.intBitsToFloat((int) in.get(weight)));
      in.passObjectTo(sink, Math.round((double) in.get(size) * objects));
    }
  }
}

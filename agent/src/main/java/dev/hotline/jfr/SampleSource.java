package dev.hotline.jfr;

import dev.hotline.format.Run;

/** Finds one event's samples in the chunks of one recording, which it has to see in their order. */
interface SampleSource {
  void read(JfrChunk chunk, RawSink sink);

  /** What the samples so far have shown of their engine. */
  default Run facts() {
    return new Run();
  }
}

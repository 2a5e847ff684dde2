package dev.hotline.jfr;

/** Finds one event's samples in the chunks of one recording, which it has to see in their order. */
interface Source {
  void read(JfrChunk chunk, RawSink sink);
}

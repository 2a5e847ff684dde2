package dev.hotline.bench.harness;

import java.io.IOException;

/** A benchmark whose command line has been checked. */
public interface Benchmark {
  /** Measures, and prints its tables as Markdown. */
  void run() throws IOException, InterruptedException;
}

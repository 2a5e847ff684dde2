package com.acme;

import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One benchmark that only computes, and one that allocates in the JDK's code. */
@State(Scope.Thread)
public class Scores {
  private long seed = 42;

  @Benchmark
  public long arithmetic() {
    long value = seed;
    for (int i = 0; i < 1000; i++) {
      value = value * 6364136223846793005L + (value >>> 29);
    }
    seed = value;
    return value;
  }

  @Benchmark
  public Map<String, Integer> collections() {
    Map<String, Integer> index = new HashMap<>();
    for (int i = 0; i < 100; i++) {
      String key = "item-" + i;
      index.put(key, i);
    }
    return index;
  }
}

package dev.hotline.bench.speed;

import dev.hotline.workloads.LongCompile;
import java.util.ArrayList;
import java.util.List;

/** One figure of memory through a run of {@link LongCompile}: megabytes, by minutes of CPU time. */
final class MemoryCurve {
  private final List<Double> minutes = new ArrayList<>();
  private final List<Double> megabytes = new ArrayList<>();

  static MemoryCurve resident(String printed) {
    return read(printed, 2);
  }

  static MemoryCurve liveHeap(String printed) {
    return read(printed, 3);
  }

  private static MemoryCurve read(String printed, int field) {
    MemoryCurve series = new MemoryCurve();
    for (String line : printed.split("\n", -1)) {
      if (line.startsWith(LongCompile.READING)) {
        String[] fields = line.split(" ", -1);
        series.minutes.add(Double.parseDouble(fields[1]) / 60_000);
        series.megabytes.add(Double.parseDouble(fields[field]) / 1024);
      }
    }
    return series;
  }

  /** The sum of two figures of one run. */
  MemoryCurve plus(MemoryCurve other) {
    MemoryCurve sum = new MemoryCurve();
    sum.minutes.addAll(minutes);
    for (int step = 0; step < size(); step++) {
      sum.megabytes.add(at(step) + other.at(step));
    }
    return sum;
  }

  int size() {
    return megabytes.size();
  }

  double at(int step) {
    return megabytes.get(step);
  }

  /** The step at which this is furthest above the other, or least below it. */
  int furthestAbove(MemoryCurve other) {
    int furthest = 0;
    for (int step = 1; step < size(); step++) {
      if (at(step) - other.at(step) > at(furthest) - other.at(furthest)) {
        furthest = step;
      }
    }
    return furthest;
  }

  boolean hasSlope() {
    return minutes.get(size() / 4) < minutes.get(size() - 1);
  }

  /** Megabytes a minute, by least squares, after the first quarter of the run. */
  double slopeOnceWarm() {
    int warm = size() / 4;
    double middle = minutes.stream().skip(warm).mapToDouble(time -> time).average().orElseThrow();
    double products = 0;
    double squares = 0;
    for (int step = warm; step < size(); step++) {
      double time = minutes.get(step) - middle;
      products += time * (at(step) - at(warm));
      squares += time * time;
    }
    return products / squares;
  }
}

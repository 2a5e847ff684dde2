package dev.hotline.bench.service;

import dev.hotline.bench.harness.Estimate;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.SideBySide;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** Named figures of two shops that run side by side, one with Hotline and one with its peer. */
final class PairedTrials {
  private final Map<String, List<Double>> ours = new LinkedHashMap<>();
  private final Map<String, List<Double>> peers = new LinkedHashMap<>();

  /** What is done to a shop, and the figures that come of it. */
  @FunctionalInterface
  interface Trial {
    Map<String, Double> of(ShopServer shop) throws IOException, InterruptedException;
  }

  void add(ShopServer our, Trial ourTrial, ShopServer peer, Trial peerTrial)
      throws IOException, InterruptedException {
    FutureTask<Map<String, Double>> one = new FutureTask<>(() -> ourTrial.of(our));
    FutureTask<Map<String, Double>> other = new FutureTask<>(() -> peerTrial.of(peer));
    new Thread(one).start();
    new Thread(other).start();
    SideBySide.trade(our::jvm, peer::jvm, () -> !one.isDone() || !other.isDone());
    try {
      one.get().forEach((name, value) -> listOf(ours, name).add(value));
      other.get().forEach((name, value) -> listOf(peers, name).add(value));
    } catch (ExecutionException e) {
      throw new IOException(String.valueOf(e.getCause()), e);
    }
  }

  MarkdownTable table(String title) {
    MarkdownTable table = new MarkdownTable(title, List.of("Hotline", "async-profiler", "Ratio"));
    ours.forEach(
        (name, our) -> {
          List<Double> peer = peers.get(name);
          table.row(
              name,
              peer == null
                  ? List.of(mean(our), "", "")
                  : List.of(mean(our), mean(peer), ratio(our, peer)));
        });
    return table;
  }

  private static List<Double> listOf(Map<String, List<Double>> figures, String name) {
    return figures.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  private static String mean(List<Double> values) {
    return MarkdownTable.figure(
        "%.1f", values.stream().mapToDouble(it -> it).sum() / values.size());
  }

  private static String ratio(List<Double> our, List<Double> peer) {
    return Estimate.ratio(
            IntStream.range(0, our.size())
                .mapToObj(pair -> our.get(pair) / peer.get(pair))
                .toList())
        .text("%.3f");
  }
}

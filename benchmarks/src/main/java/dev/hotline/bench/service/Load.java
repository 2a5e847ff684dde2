package dev.hotline.bench.service;

import static java.util.Collections.nCopies;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;

/** A spell of requests to the shop, by clients that each wait for an answer and then ask again. */
final class Load {
  private static final int CLIENTS = 4;
  private static final int CUSTOMERS = 100;
  private static final double SECOND = 1e9;

  private final List<long[]> startsAndEnds = new ArrayList<>();
  private final long start = System.nanoTime();
  private final long end;

  /** Returns once {@code goesOn} refuses the number of the next request. */
  Load(int port, IntPredicate goesOn) throws IOException, InterruptedException {
    AtomicInteger next = new AtomicInteger();
    Callable<List<long[]>> client =
        () -> {
          List<long[]> times = new ArrayList<>();
          for (int request = next.getAndIncrement();
              goesOn.test(request);
              request = next.getAndIncrement()) {
            long asked = System.nanoTime();
            ask(port, request % CUSTOMERS);
            times.add(new long[] {asked, System.nanoTime()});
          }
          return times;
        };
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (Future<List<long[]>> times : clients.invokeAll(nCopies(CLIENTS, client))) {
        startsAndEnds.addAll(times.get());
      }
    } catch (ExecutionException e) {
      throw new IOException("a request to the shop failed: " + e.getCause(), e);
    } finally {
      clients.shutdownNow();
    }
    end = System.nanoTime();
  }

  static void ask(int port, int customer) throws IOException {
    URI orders = URI.create("http://127.0.0.1:" + port + "/orders/" + customer);
    try (InputStream answer = orders.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      answer.transferTo(OutputStream.nullOutputStream());
    }
  }

  double perSecond() {
    return startsAndEnds.size() * SECOND / (double) (end - start);
  }

  /** The time within which 99 of 100 requests were answered. */
  double tailMillis() {
    long[] nanos =
        startsAndEnds.stream().mapToLong(times -> times[1] - times[0]).sorted().toArray();
    return (double) nanos[(int) (0.99 * nanos.length)] / 1e6;
  }

  /** The answers in the whole second that had the fewest. */
  double inWorstSecond() {
    int[] answers = new int[(int) ((double) (end - start) / SECOND) + 1];
    startsAndEnds.forEach(times -> answers[(int) ((double) (times[1] - start) / SECOND)]++);
    return Arrays.stream(answers, 0, answers.length - 1).min().orElse(0);
  }
}

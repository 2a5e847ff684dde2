package dev.hotline.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The target of the attach benchmark. It works in the way that its argument names, and answers each
 * line on stdin with the rounds that it has done.
 */
public final class AttachTarget {
  /** The shapes of work that a retransformation treats differently. */
  public enum Kind {
    LOOP("One endless loop"),
    LOOP_WITH_CALLEE("One endless loop with an inlined callee"),
    SORTED_REQUESTS("Short requests, with a `TreeMap`"),
    HASHED_REQUESTS("Short requests, with a `HashMap`"),
    MIXED_REQUESTS("Requests through many JDK classes");

    public final String title;

    Kind(String title) {
      this.title = title;
    }
  }

  public static final String THREAD = "work";

  private static final long ODD = 0x9E3779B97F4A7C15L;

  // Only the working thread writes these.
  private static volatile long rounds;
  static long sink;

  private AttachTarget() {}

  public static void main(String[] args) throws IOException {
    Runnable[] work = {
      Loop::run,
      Caller::run,
      () -> Server.run(TreeMap::new),
      () -> Server.run(HashMap::new),
      Mixed::run
    };
    Thread thread = new Thread(work[Kind.valueOf(args[0]).ordinal()], THREAD);
    thread.setDaemon(true);
    thread.start();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (in.readLine() != null) {
      System.out.println(rounds);
    }
  }

  private static final class Loop {
    static void run() {
      long x = 1;
      for (long step = 0; ; step++) {
        x = (x ^ x >>> 29) * ODD + step;
        if ((step & 1023) == 0) {
          sink = x;
          rounds = step;
        }
      }
    }
  }

  private static final class Caller {
    static void run() {
      long x = 1;
      for (long step = 0; ; step++) {
        x = Mixer.mix(x) + step;
        if ((step & 1023) == 0) {
          sink = x;
          rounds = step;
        }
      }
    }
  }

  private static final class Mixer {
    static long mix(long x) {
      return (x ^ x >>> 31) * ODD;
    }
  }

  private static final class Server {
    static void run(Supplier<Map<String, String>> maps) {
      for (long request = 0; ; request++) {
        String line = "GET /items?id=" + (request & 0xFFFF) + "&sort=name&page=2";
        sink += Handler.serve(line, maps.get()).length();
        rounds = request;
      }
    }
  }

  private static final class Handler {
    static String serve(String request, Map<String, String> query) {
      for (String pair : request.substring(request.indexOf('?') + 1).split("&", -1)) {
        int equals = pair.indexOf('=');
        query.put(pair.substring(0, equals), pair.substring(equals + 1));
      }
      return query.toString();
    }
  }

  private static final class Mixed {
    private static final Pattern PAIR = Pattern.compile("(\\w+)=(\\d+);");

    static void run() {
      for (int id = 0; ; id++) {
        request(id);
        rounds = id;
      }
    }

    static void request(int id) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < 30; i++) {
        text.append(String.format("k%d=%d;", i, (id & 0xfffff) * 31 + i));
      }
      TreeMap<String, BigDecimal> values = new TreeMap<>();
      for (Matcher pair = PAIR.matcher(text); pair.find(); ) {
        BigDecimal value = new BigDecimal(pair.group(2));
        values.put(pair.group(1), value.divide(BigDecimal.valueOf(7), MathContext.DECIMAL64));
      }
      sink =
          values.entrySet().stream()
              .map(entry -> entry.getKey() + entry.getValue() + Instant.ofEpochSecond(id))
              .sorted()
              .collect(Collectors.joining(","))
              .hashCode();
    }
  }
}

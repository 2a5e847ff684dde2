package dev.hotline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The target of the attach benchmark. It works in the way that its argument names, and answers each
 * line on stdin with the rounds that it has done.
 */
public final class Worker {
  /** The shapes of work that a retransformation treats differently. */
  enum Kind {
    LOOP("One endless loop"),
    LOOP_WITH_CALLEE("One endless loop with an inlined callee"),
    SORTED_REQUESTS("Short requests, with a `TreeMap`"),
    HASHED_REQUESTS("Short requests, with a `HashMap`");

    final String title;

    Kind(String title) {
      this.title = title;
    }
  }

  static final String THREAD = "work";

  private static final long ODD = 0x9E3779B97F4A7C15L;

  // Only the working thread writes these.
  private static volatile long rounds;
  static long sink;

  private Worker() {}

  public static void main(String[] args) throws IOException {
    Runnable[] work = {
      Loop::run, Caller::run, () -> Server.run(TreeMap::new), () -> Server.run(HashMap::new)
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
}

package dev.hotline.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.hotline.api.Analysis;
import dev.hotline.api.MeasuredFork;
import dev.hotline.api.Query;
import dev.hotline.api.Report;
import dev.hotline.api.Score;
import dev.hotline.api.Warning;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** The process that keeps and reads profiles for the profiler, which sends it a {@link Request}. */
public final class Analyst {
  // The percentage below which compiled code is left out of the listing.
  private static final int HOT_CODE = 5;

  private final Properties request;

  private Analyst(Properties request) {
    this.request = request;
  }

  public static void main(String[] arguments) {
    Properties request = new Properties();
    Writer out = new OutputStreamWriter(System.out, UTF_8);
    try {
      request.load(System.in);
      new Analyst(request).answer(out);
      out.flush();
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("hotline: " + e.getMessage());
      System.exit(1);
    }
  }

  private void answer(Writer out) throws IOException {
    if (request.containsKey(Request.EMPTY)) {
      MeasuredFork.createEmpty(path(Request.EMPTY));
    }
    if (request.containsKey(Request.RECORDING)) {
      keep();
    }
    if (request.containsKey(Request.SCORE)) {
      show(out);
    }
  }

  private void keep() throws IOException {
    MeasuredFork fork = new MeasuredFork(text(Request.BENCHMARK));
    for (String line : text(Request.ITERATIONS).split("\n")) {
      long[] fields = Stream.of(line.split(" ")).mapToLong(Long::parseLong).toArray();
      fork.iteration(
          Instant.ofEpochMilli(fields[0]),
          Instant.ofEpochMilli(fields[1]),
          fields[2],
          Duration.ofNanos(fields[3]));
    }
    fork.keep(path(Request.RECORDING), path(Request.PROFILE));
  }

  private void show(Writer out) throws IOException {
    List<Path> profile = List.of(path(Request.PROFILE));
    Score score =
        new Score(
            Double.parseDouble(text(Request.SCORE)),
            Duration.ofNanos(Long.parseLong(text(Request.TIMED_NANOS))));
    try (Analysis all = Analysis.open(query(), profile);
        Analysis timed = Analysis.open(query().threads(list("threads")), profile)) {
      Set<String> said = new HashSet<>();
      for (String event : all.events()) {
        if (all.events().size() > 1) {
          boolean empty = all.of(event).weight() == 0;
          out.write(
              (event.equals(all.event()) ? "" : "\n")
                  + "  "
                  + event
                  + (empty ? ": no samples\n" : "\n"));
          if (empty) {
            continue;
          }
        }
        for (Warning warning :
            score.write(timed.of(event), all.of(event), Integer.parseInt(text("lines")), out)) {
          if (said.add(warning.toString())) {
            out.write("  WARNING: " + warning.toString().replaceAll("\\p{Cc}", "?") + "\n");
          }
        }
      }
    }
    if (request.containsKey("asm")) {
      out.append('\n').flush();
      try (Analysis hot = Analysis.open(query().threshold(HOT_CODE), profile)) {
        String command = "hotline annotate -a -s -t " + HOT_CODE + " " + text(Request.PROFILE);
        hot.write(
            new Report(Report.Format.ASSEMBLY, Set.of(Report.Option.WITH_SOURCE), command),
            System.out);
      } catch (IOException e) {
        out.write("  WARNING: there is no assembly listing: " + e.getMessage() + "\n");
      }
    }
  }

  private Query query() {
    return new Query()
        .own(list("own"))
        .searchDirs(list("search-dirs").stream().map(Path::of).collect(toList()));
  }

  private String text(String key) {
    return request.getProperty(key, "");
  }

  private Path path(String key) {
    return Path.of(text(key));
  }

  private List<String> list(String key) {
    return Stream.of(text(key).split(",")).filter(item -> !item.isEmpty()).collect(toList());
  }
}

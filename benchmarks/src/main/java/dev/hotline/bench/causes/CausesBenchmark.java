package dev.hotline.bench.causes;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.ParseException;

/** Profiles programs that have one known cause each, and times each against its fix. */
public final class CausesBenchmark implements Benchmark {
  public static final String USAGE = "[--suite NAME]... [--millis N] [--keep DIR]";

  private static final List<String> SUITES = List.of("KnownCauses", "HeldOutCauses");
  private static final int DEFAULT_MILLIS = 1000;
  private static final int TIMING_MILLIS = 300;
  private static final List<String> FLAGS =
      List.of(
          "-Xms768m",
          "-Xmx768m",
          "-XX:+AlwaysPreTouch",
          "-XX:+UseG1GC",
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=exclude,*::uncompiled");

  private final Harness harness;
  private final List<Jdk> jdks;
  private final List<String> suites;
  private final int millis;
  private final Optional<Path> keep;

  public CausesBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    BenchmarkFlags given = new BenchmarkFlags(arguments, "jdk", "suite", "millis", "keep");
    jdks = given.jdks();
    suites = given.all("suite").isEmpty() ? SUITES : given.all("suite");
    if (!SUITES.containsAll(suites)) {
      throw new ParseException("--suite takes " + String.join(" or ", SUITES));
    }
    millis = given.whole("millis").orElse(DEFAULT_MILLIS);
    keep = given.text("keep").map(Path::of);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    try (WorkDirectory work = new WorkDirectory()) {
      Path kept = Files.createDirectories(keep.orElse(work.file("kept")).toAbsolutePath());
      for (String suite : suites) {
        for (Jdk jdk : jdks) {
          harness.out().println(score(suite, jdk, kept, work).render());
        }
      }
    }
  }

  private CauseReport score(String suite, Jdk jdk, Path kept, WorkDirectory work)
      throws IOException, InterruptedException {
    harness.progress("%s on JDK %s".formatted(suite, jdk.version()));
    String name = suite + "-" + jdk.version();
    JsonNode own = own(jdk, program(suite, "run", millis), kept.resolve(name + ".hotline"), work);
    JsonNode fixed =
        own(jdk, program(suite, "fixed", millis), kept.resolve(name + "-fixed.hotline"), work);
    Path times = kept.resolve(name + ".times");
    if (!Files.exists(times)) {
      List<String> timing = jdk.command(List.of(), program(suite, "time", TIMING_MILLIS));
      Files.writeString(times, work.run(timing));
    }
    Map<String, Double> left =
        Files.readAllLines(times).stream()
            .filter(row -> row.matches("\\w+ [0-9.E-]+"))
            .map(row -> row.split(" ", 2))
            .collect(toMap(row -> row[0], row -> Double.valueOf(row[1])));
    String file = suite + ".java";
    CauseReport report = new CauseReport("`%s` on JDK %s".formatted(suite, jdk.version()));
    for (CauseProgram program :
        CauseProgram.allIn(file, Files.readAllLines(harness.workload("kernels/" + file)))) {
      Double part = left.get(program.name());
      if (part == null) {
        throw new IOException(times + " lacks " + program.name() + "; delete it to time again");
      }
      report.add(program, 1 - part, program.answerIn(own), program.answerIn(fixed));
    }
    return report;
  }

  private List<String> program(String suite, String mode, int millisEach) {
    List<String> program = new ArrayList<>(FLAGS);
    program.addAll(
        List.of("-cp", harness.classPath(), "CauseRunner", suite, mode, "" + millisEach));
    return program;
  }

  /** Records the program, unless its profile was kept. */
  private JsonNode own(Jdk jdk, List<String> program, Path profile, WorkDirectory work)
      throws IOException, InterruptedException {
    if (!Files.exists(profile)) {
      harness.hotline().record(jdk, program, work);
      harness.hotline().keep(work, profile);
    }
    String printed =
        work.run(harness.hotline().command("report", "--format", "json", profile.toString()));
    // The launcher may first say that it builds.
    return new ObjectMapper().readTree(printed.substring(printed.indexOf('{'))).required("own");
  }
}

package dev.hotline.bench.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** A benchmark's command line, in which every option is long and takes a value. */
public final class BenchmarkFlags {
  private final CommandLine line;

  public BenchmarkFlags(List<String> arguments, String... names) throws ParseException {
    Options known = new Options();
    for (String name : names) {
      known.addOption(null, name, true, null);
    }
    line = new DefaultParser().parse(known, arguments.toArray(new String[0]));
    if (!line.getArgList().isEmpty()) {
      throw new ParseException("unexpected argument " + line.getArgList().get(0));
    }
  }

  public List<String> all(String name) {
    return line.hasOption(name) ? List.of(line.getOptionValues(name)) : List.of();
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(line.getOptionValue(name));
  }

  public Optional<Integer> whole(String name) throws ParseException {
    return matching(name, "[1-9][0-9]{0,8}", "a positive whole number").map(Integer::valueOf);
  }

  public Optional<Double> number(String name) throws ParseException {
    return matching(name, "(?=.*[1-9])[0-9]{1,6}(\\.[0-9]+)?", "a positive number")
        .map(Double::valueOf);
  }

  public List<Jdk> jdks() throws ParseException {
    List<Jdk> jdks = new ArrayList<>();
    for (String home : all("jdk")) {
      jdks.add(
          Jdk.at(Path.of(home))
              .orElseThrow(
                  () ->
                      new ParseException(home + " has no bin/java; give --jdk the home of a JDK")));
    }
    return jdks.isEmpty() ? List.of(Jdk.CURRENT) : jdks;
  }

  private Optional<String> matching(String name, String pattern, String kind)
      throws ParseException {
    Optional<String> text = text(name);
    if (text.isPresent() && !text.get().matches(pattern)) {
      throw new ParseException("--" + name + " takes " + kind + ", not " + text.get());
    }
    return text;
  }
}

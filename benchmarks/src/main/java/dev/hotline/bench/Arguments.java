package dev.hotline.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** A benchmark's command line, in which every option is long and takes a value. */
final class Arguments {
  private final CommandLine line;

  Arguments(List<String> arguments, List<String> names) throws ParseException {
    Options known = new Options();
    for (String name : names) {
      known.addOption(null, name, true, null);
    }
    line = new DefaultParser().parse(known, arguments.toArray(new String[0]));
    if (!line.getArgList().isEmpty()) {
      throw new ParseException("unexpected argument " + line.getArgList().get(0));
    }
  }

  List<String> all(String name) {
    return line.hasOption(name) ? List.of(line.getOptionValues(name)) : List.of();
  }

  Optional<String> text(String name) {
    return Optional.ofNullable(line.getOptionValue(name));
  }

  Optional<Integer> whole(String name) throws ParseException {
    return matching(name, "[1-9][0-9]{0,8}", "a positive whole number").map(Integer::valueOf);
  }

  Optional<Double> number(String name) throws ParseException {
    return matching(name, "(?=.*[1-9])[0-9]{1,6}(\\.[0-9]+)?", "a positive number")
        .map(Double::valueOf);
  }

  List<Jdk> jdks() throws ParseException {
    List<Jdk> jdks = new ArrayList<>();
    for (String home : all("jdk")) {
      Jdk jdk = new Jdk(Path.of(home));
      if (!Files.isExecutable(jdk.java())) {
        throw new ParseException(home + " has no bin/java; give --jdk the home of a JDK");
      }
      jdks.add(jdk);
    }
    return jdks.isEmpty() ? List.of(Jdk.current()) : jdks;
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

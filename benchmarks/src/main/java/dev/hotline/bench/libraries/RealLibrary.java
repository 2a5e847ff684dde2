package dev.hotline.bench.libraries;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.cli.ParseException;

/** A public library that {@code benchmarks/workloads/libraries} puts to work. */
enum RealLibrary {
  JSON(false),
  SQL(false),
  SEARCH(false),
  XZ(false),
  CSV(false),
  HTML(false),
  YAML(true),
  GRAPH(true),
  MATH(true),
  REGEX(true);

  /** Whether attribution is never tuned on it, so that no report may name its lines. */
  final boolean heldOut;

  RealLibrary(boolean heldOut) {
    this.heldOut = heldOut;
  }

  static RealLibrary named(String name) throws ParseException {
    for (RealLibrary library : values()) {
      if (library.id().equals(name)) {
        return library;
      }
    }
    String names = Arrays.stream(values()).map(RealLibrary::id).collect(Collectors.joining(", "));
    throw new ParseException("there is no library named " + name + "; choose from " + names);
  }

  /** Its name on a command line. */
  String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}

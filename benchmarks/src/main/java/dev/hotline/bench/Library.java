package dev.hotline.bench;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.cli.ParseException;

/** A public library that {@code benchmarks/workloads/libraries} puts to work. */
enum Library {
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

  Library(boolean heldOut) {
    this.heldOut = heldOut;
  }

  static Library named(String name) throws ParseException {
    for (Library library : values()) {
      if (library.id().equals(name)) {
        return library;
      }
    }
    String names = Arrays.stream(values()).map(Library::id).collect(Collectors.joining(", "));
    throw new ParseException("there is no library named " + name + "; choose from " + names);
  }

  /** Its name on a command line. */
  String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.hotline.lsp;

import dev.hotline.api.FileFigures;
import dev.hotline.api.Spot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** The editor's open documents and the loaded figures, which no answer sees change under it. */
final class Shelf implements AutoCloseable {
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, Page> pages = new HashMap<>();
  private final Set<String> closed = new HashSet<>();
  private Optional<FileFigures> figures = Optional.empty();
  private final Path scratch;

  /** Takes where to write the sources that are in archives. */
  Shelf(Path scratch) {
    this.scratch = scratch;
  }

  /** An open document with its figures. */
  record Page(String uri, Path path, List<String> lines, FileFigures.Sheet sheet) {
    /** Takes a line counted from 1. */
    Range rangeOf(int line) {
      String text = line <= lines.size() ? lines.get(line - 1) : "";
      int indent = text.length() - text.stripLeading().length();
      return new Range(new Position(line - 1, indent), new Position(line - 1, text.length()));
    }
  }

  synchronized void put(String uri, String text) {
    texts.put(uri, text);
    pages.remove(uri);
    closed.remove(uri);
  }

  synchronized void remove(String uri) {
    texts.remove(uri);
    pages.remove(uri);
    closed.add(uri);
    figures.ifPresent(it -> it.forget(Uris.pathOf(uri)));
  }

  synchronized Optional<FileFigures> figures() {
    return figures;
  }

  synchronized void replace(Optional<FileFigures> next) {
    try {
      if (figures.isPresent()) {
        figures.get().close();
      }
    } catch (IOException e) {
      // Nothing was written, so nothing is lost.
    }
    figures = next;
    pages.clear();
    // The new figures took the open files over while they were loading.
    closed.forEach(uri -> next.ifPresent(it -> it.forget(Uris.pathOf(uri))));
    closed.clear();
  }

  /** An answer about one document, which needs no other to be up to date. */
  synchronized <T> Optional<T> about(String uri, Function<Page, T> answer) {
    return figures.filter(it -> texts.containsKey(uri)).map(it -> answer.apply(pageOf(uri, it)));
  }

  /** An answer that may lead into any document. */
  synchronized <T> Optional<T> ask(Function<FileFigures, Optional<T>> answer) {
    figures.ifPresent(it -> texts.keySet().forEach(uri -> pageOf(uri, it)));
    return figures.flatMap(answer);
  }

  synchronized <T> Optional<T> ask(String uri, BiFunction<FileFigures, Page, Optional<T>> answer) {
    return ask(it -> Optional.ofNullable(pages.get(uri)).flatMap(page -> answer.apply(it, page)));
  }

  private Page pageOf(String uri, FileFigures loaded) {
    return pages.computeIfAbsent(
        uri,
        it -> {
          String text = texts.getOrDefault(uri, "");
          Path path = Uris.pathOf(uri);
          return new Page(uri, path, text.lines().toList(), loaded.of(path, text));
        });
  }

  /** Where the editor can go for a spot, unless its line is gone or its source was not found. */
  synchronized Optional<Location> locate(Spot spot) {
    if (spot.line() == 0 || figures.isEmpty()) {
      return Optional.empty();
    }
    Position start = new Position(spot.line() - 1, 0);
    return pages.values().stream()
        .filter(page -> spot.path().equals(Optional.of(page.path())))
        .findFirst()
        .map(page -> new Location(page.uri(), page.rangeOf(spot.line())))
        .or(
            () ->
                fileOf(spot, figures.get())
                    .map(file -> new Location(file.toUri().toString(), new Range(start, start))));
  }

  private Optional<Path> fileOf(Spot spot, FileFigures loaded) {
    try {
      return loaded.fileOf(spot, scratch);
    } catch (IOException e) {
      return Optional.empty(); // The name is then shown with no link.
    }
  }

  @Override
  public void close() {
    replace(Optional.empty());
  }
}

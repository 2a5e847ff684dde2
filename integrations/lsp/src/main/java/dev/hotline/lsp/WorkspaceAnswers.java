package dev.hotline.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonPrimitive;
import dev.hotline.api.LineFigure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.WorkspaceService;

/** Lists the hottest own lines as symbols, which every editor can go to and none calls a fault. */
final class WorkspaceAnswers implements WorkspaceService {
  /** Takes the name of an event, or nothing for the next one. */
  static final String SWITCH_EVENT = "hotline.switchEvent";

  private static final String PREFIX = "hot";
  private static final int MOST = 30;

  private final Shelf shelf;
  private final Consumer<Object> configure;
  private final Consumer<Optional<String>> switchEvent;

  WorkspaceAnswers(
      Shelf shelf, Consumer<Object> configure, Consumer<Optional<String>> switchEvent) {
    this.switchEvent = switchEvent;
    this.shelf = shelf;
    this.configure = configure;
  }

  /** A search for anything else is for the editor's Java server. */
  @Override
  public CompletableFuture<
          Either<List<? extends SymbolInformation>, List<? extends WorkspaceSymbol>>>
      symbol(WorkspaceSymbolParams params) {
    String query = params.getQuery().strip().toLowerCase(Locale.ROOT);
    boolean asked = query.isEmpty() || query.equals(PREFIX) || query.startsWith(PREFIX + " ");
    return completedFuture(
        Either.forRight(
            shelf
                .ask(it -> Optional.of(symbolsOf(it.hottest(asked ? MOST : 0, 0))))
                .orElse(List.of())));
  }

  private List<WorkspaceSymbol> symbolsOf(List<LineFigure> lines) {
    List<WorkspaceSymbol> symbols = new ArrayList<>();
    for (LineFigure line : lines.stream().filter(LineFigure::matters).toList()) {
      // The rank keeps the order in an editor that sorts by name.
      String name =
          String.format(Locale.ROOT, "%s %02d: %s", PREFIX, symbols.size() + 1, line.label());
      shelf
          .locate(line.spot())
          .map(at -> new WorkspaceSymbol(name, SymbolKind.Event, Either.forLeft(at), line.method()))
          .ifPresent(symbols::add);
    }
    return symbols;
  }

  @Override
  public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
    if (SWITCH_EVENT.equals(params.getCommand())) {
      switchEvent.accept(
          Stream.ofNullable(params.getArguments())
              .flatMap(List::stream)
              .flatMap(
                  it ->
                      it instanceof JsonPrimitive name
                          ? Stream.of(name.getAsString())
                          : Stream.empty())
              .findFirst());
    }
    return completedFuture(null);
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {
    if (ProfileChoice.isIn(params.getSettings())) {
      configure.accept(params.getSettings());
    }
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {}
}

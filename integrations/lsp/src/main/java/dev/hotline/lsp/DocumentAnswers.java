package dev.hotline.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonPrimitive;
import dev.hotline.api.LineFigure;
import dev.hotline.api.MethodFigure;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CallHierarchyIncomingCall;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCall;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.CallHierarchyPrepareParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** Answers the requests about one document. With no profile loaded, each answer is empty. */
final class DocumentAnswers implements TextDocumentService {
  private final Shelf shelf;
  private final CompletableFuture<?> ready;
  private final SampledCalls calls;

  DocumentAnswers(Shelf shelf, CompletableFuture<?> ready) {
    this.ready = ready;
    this.shelf = shelf;
    this.calls = new SampledCalls(shelf);
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    shelf.put(params.getTextDocument().getUri(), params.getTextDocument().getText());
  }

  /** The server asks for whole texts. */
  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    params
        .getContentChanges()
        .forEach(change -> shelf.put(params.getTextDocument().getUri(), change.getText()));
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    shelf.remove(params.getTextDocument().getUri());
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {}

  @Override
  public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams params) {
    return ready.thenApply(
        done ->
            shelf
                .about(
                    params.getTextDocument().getUri(),
                    page ->
                        page.sheet().lines().stream()
                            .filter(LineFigure::matters)
                            .map(line -> hintOf(line, page))
                            .filter(hint -> isIn(params.getRange(), hint.getPosition()))
                            .toList())
                .orElse(List.of()));
  }

  private static InlayHint hintOf(LineFigure line, Shelf.Page page) {
    InlayHint hint =
        new InlayHint(page.rangeOf(line.line()).getEnd(), Either.forLeft(line.label()));
    hint.setPaddingLeft(true);
    hint.setData(page.uri());
    return hint;
  }

  private static boolean isIn(Range range, Position at) {
    return at.getLine() >= range.getStart().getLine() && at.getLine() <= range.getEnd().getLine();
  }

  /** The tooltip needs the sources of callers and callees, which no hint should wait for. */
  @Override
  public CompletableFuture<InlayHint> resolveInlayHint(InlayHint hint) {
    if (hint.getData() instanceof JsonPrimitive uri) {
      explain(uri.getAsString(), hint.getPosition()).ifPresent(hint::setTooltip);
    }
    return completedFuture(hint);
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
    CompletableFuture<@Nullable Hover> answer = new CompletableFuture<>();
    answer.complete(
        explain(params.getTextDocument().getUri(), params.getPosition())
            .map(Hover::new)
            .orElse(null));
    return answer;
  }

  private Optional<MarkupContent> explain(String uri, Position at) {
    return shelf.ask(
        uri,
        (figures, page) ->
            page.sheet().at(at.getLine() + 1).map(new HoverText(figures, shelf)::of));
  }

  @Override
  public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
    return ready.thenApply(
        done ->
            shelf
                .about(
                    params.getTextDocument().getUri(),
                    page ->
                        page.sheet().methods().stream()
                            .filter(MethodFigure::matters)
                            .map(method -> lensOf(method, page))
                            .toList())
                .orElse(List.of()));
  }

  private static CodeLens lensOf(MethodFigure method, Shelf.Page page) {
    String title =
        "%s%s total, %s self%s"
            .formatted(
                method.name().contains("lambda$") ? "lambda: " : "",
                HoverText.percent(method.totalPercent()),
                HoverText.percent(method.percent()),
                method.outdated() ? ", outdated" : "");
    return new CodeLens(page.rangeOf(method.spot().line()), new Command(title, ""), null);
  }

  @Override
  public CompletableFuture<List<CallHierarchyItem>> prepareCallHierarchy(
      CallHierarchyPrepareParams params) {
    return completedFuture(
        calls.at(params.getTextDocument().getUri(), params.getPosition().getLine() + 1));
  }

  @Override
  public CompletableFuture<List<CallHierarchyIncomingCall>> callHierarchyIncomingCalls(
      CallHierarchyIncomingCallsParams params) {
    return completedFuture(calls.callersOf(params.getItem()));
  }

  @Override
  public CompletableFuture<List<CallHierarchyOutgoingCall>> callHierarchyOutgoingCalls(
      CallHierarchyOutgoingCallsParams params) {
    return completedFuture(calls.calleesOf(params.getItem()));
  }
}

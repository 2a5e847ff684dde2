package dev.hotline.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.api.Query;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;

/** The editor's end of a connection to a server, over real pipes. */
public final class FakeEditor implements FigureServer.Editor, AutoCloseable {
  public interface Remote extends LanguageServer {
    @JsonRequest("hotline/heat")
    CompletableFuture<List<FigureServer.Heat>> heat(TextDocumentIdentifier document);

    @JsonRequest("hotline/events")
    CompletableFuture<FigureServer.EventChoice> events();
  }

  final BlockingQueue<MessageParams> messages = new LinkedBlockingQueue<>();
  final List<PublishDiagnosticsParams> diagnostics = new CopyOnWriteArrayList<>();
  final Remote server;
  final Future<Boolean> served;
  final OutputStream toServer;
  private final Semaphore refreshes = new Semaphore(0);
  private final Semaphore changes = new Semaphore(0);
  private final ExecutorService threads = Executors.newCachedThreadPool();

  FakeEditor(Path root, Map<String, String> settings, boolean canRefresh) throws Exception {
    Pipe up = Pipe.open();
    Pipe down = Pipe.open();
    FigureServer real =
        new FigureServer(
            Path.of("/"),
            root.resolveSibling("cache"),
            Query::new,
            new ProfileChoice(List.of(), List.of(), Optional.empty()));
    served =
        threads.submit(
            () -> {
              try (OutputStream out = Channels.newOutputStream(down.sink())) {
                return real.serve(Channels.newInputStream(up.source()), out);
              }
            });
    toServer = Channels.newOutputStream(up.sink());
    InputStream fromServer = Channels.newInputStream(down.source());
    Launcher<Remote> launcher =
        Launcher.createLauncher(this, Remote.class, fromServer, toServer, threads, same -> same);
    launcher.startListening();
    server = launcher.getRemoteProxy();
    WorkspaceClientCapabilities workspace = new WorkspaceClientCapabilities();
    workspace.setInlayHint(new InlayHintWorkspaceCapabilities(canRefresh));
    InitializeParams params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities(workspace, null, null));
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(root.toUri().toString(), "root")));
    params.setInitializationOptions(settings);
    get(server.initialize(params));
    server.initialized(new InitializedParams());
  }

  static <T> T get(Future<T> answer) throws Exception {
    return answer.get(60, SECONDS);
  }

  TextDocumentService documents() {
    return server.getTextDocumentService();
  }

  void awaitRefresh() throws InterruptedException {
    assertThat(refreshes.tryAcquire(60, SECONDS)).as("a refresh, and not %s", messages).isTrue();
    assertThat(changes.tryAcquire(60, SECONDS)).isTrue();
  }

  String awaitMessage() throws InterruptedException {
    return messages.poll(60, SECONDS).getMessage();
  }

  void open(String uri, String text) {
    documents().didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "java", 1, text)));
  }

  void type(String uri, String text) {
    documents()
        .didChange(
            new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(uri, 2),
                List.of(new TextDocumentContentChangeEvent(text))));
  }

  List<InlayHint> rawHints(String uri) throws Exception {
    Range all = new Range(new Position(0, 0), new Position(1_000, 0));
    return get(documents().inlayHint(new InlayHintParams(new TextDocumentIdentifier(uri), all)));
  }

  /** Each as its line, counted from 1, and its label. */
  List<String> hints(String uri) throws Exception {
    return rawHints(uri).stream()
        .map(it -> it.getPosition().getLine() + 1 + " " + it.getLabel().getLeft())
        .toList();
  }

  @Override
  public CompletableFuture<Void> refreshInlayHints() {
    refreshes.release();
    return completedFuture(null);
  }

  @Override
  public void figuresChanged() {
    changes.release();
  }

  @Override
  public void showMessage(MessageParams message) {
    messages.add(message);
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams published) {
    diagnostics.add(published);
  }

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
    messages.add(request);
    return completedFuture(null);
  }

  @Override
  public void telemetryEvent(Object event) {}

  @Override
  public void logMessage(MessageParams message) {}

  @Override
  public void close() throws Exception {
    toServer.close();
    get(served);
    threads.shutdown();
  }
}

package dev.hotline.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.hotline.api.Query;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.InlayHintRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.WorkDoneProgressCancelParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** A language server that runs beside an editor's Java server, and adds a profile's figures. */
public final class FigureServer implements LanguageServer {
  private final Path workingDirectory;
  private final Supplier<Query> queries;
  private final ProfileChoice given;
  private final Shelf shelf;
  private final CompletableFuture<Editor> editor = new CompletableFuture<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
  private volatile Optional<ProfileWatch> watch = Optional.empty();
  private volatile boolean isShutDown;

  /** The other end. An editor may ignore any notification whose name begins with a dollar. */
  public interface Editor extends LanguageClient {
    @JsonNotification("$/hotline/changed")
    void figuresChanged();
  }

  /**
   * Makes a server for one editor.
   *
   * @param scratch where to write sources from archives, so that the editor can open them
   * @param queries gives a new query each time
   * @param given what to show where the editor's settings are silent
   */
  public FigureServer(
      Path workingDirectory, Path scratch, Supplier<Query> queries, ProfileChoice given) {
    this.workingDirectory = workingDirectory;
    this.shelf = new Shelf(scratch);
    this.queries = queries;
    this.given = given;
  }

  /** Serves until the editor leaves, and returns whether that first asked for a shutdown. */
  public boolean serve(InputStream in, OutputStream out) {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (shelf) {
      Launcher<Editor> launcher =
          Launcher.createLauncher(this, Editor.class, in, out, threads, same -> same);
      editor.complete(launcher.getRemoteProxy());
      Future<Void> listening = launcher.startListening();
      threads.execute(() -> exitAfter(listening));
      return ended.join();
    } finally {
      watch.ifPresent(ProfileWatch::close);
      threads.shutdownNow();
    }
  }

  /** An editor that crashes says nothing, and only closes the stream. */
  private void exitAfter(Future<Void> listening) {
    try {
      listening.get();
    } catch (ExecutionException | InterruptedException e) {
      isShutDown = false;
    }
    exit();
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    Messenger messenger =
        new Messenger(
            editor.join(),
            Objects.requireNonNullElseGet(params.getCapabilities(), ClientCapabilities::new));
    ProfileChoice choice = given.under(params.getInitializationOptions());
    watch = Optional.of(new ProfileWatch(rootsOf(params), queries, choice, shelf, messenger));
    // An editor that cannot be told to ask again has to wait for the first figures.
    if (messenger.refreshesHints()) {
      ready.complete(true);
    }
    InlayHintRegistrationOptions hints = new InlayHintRegistrationOptions();
    hints.setResolveProvider(true);
    ServerCapabilities can = new ServerCapabilities();
    can.setTextDocumentSync(TextDocumentSyncKind.Full);
    can.setInlayHintProvider(hints);
    can.setCodeLensProvider(new CodeLensOptions(false));
    can.setHoverProvider(true);
    can.setExecuteCommandProvider(
        new ExecuteCommandOptions(List.of(WorkspaceAnswers.SWITCH_EVENT)));
    can.setCallHierarchyProvider(true);
    can.setWorkspaceSymbolProvider(true);
    return completedFuture(new InitializeResult(can, new ServerInfo("Hotline")));
  }

  @SuppressWarnings("deprecation") // Some editors still send only rootUri.
  private List<Path> rootsOf(InitializeParams params) {
    List<WorkspaceFolder> folders =
        Objects.requireNonNullElse(params.getWorkspaceFolders(), List.of());
    return folders.isEmpty()
        ? List.of(
            Optional.ofNullable(params.getRootUri()).map(Uris::pathOf).orElse(workingDirectory))
        : folders.stream().map(folder -> Uris.pathOf(folder.getUri())).toList();
  }

  @Override
  public void initialized(InitializedParams params) {
    watch.ifPresent(it -> it.start(() -> ready.complete(true)));
  }

  /**
   * One line's colour, for an editor that can paint its gutter.
   *
   * @param line counted from 0
   */
  public record Heat(int line, int heat, boolean outdated) {}

  @JsonRequest("hotline/heat")
  public CompletableFuture<List<Heat>> heat(TextDocumentIdentifier document) {
    return completedFuture(
        shelf
            .about(
                document.getUri(),
                page ->
                    page.sheet().lines().stream()
                        .filter(line -> line.heat() > 0)
                        .map(line -> new Heat(line.line() - 1, line.heat(), line.outdated()))
                        .toList())
            .orElse(List.of()));
  }

  /** The event that is shown, which is empty with no figures, and all that can be. */
  public record EventChoice(String shown, List<String> all) {}

  @JsonRequest("hotline/events")
  public CompletableFuture<EventChoice> events() {
    return completedFuture(
        shelf
            .figures()
            .map(it -> new EventChoice(it.event(), it.events()))
            .orElse(new EventChoice("", List.of())));
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return new DocumentAnswers(shelf, ready);
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new WorkspaceAnswers(
        shelf,
        settings -> watch.ifPresent(it -> it.choose(given.under(settings))),
        event -> watch.ifPresent(it -> it.switchEvent(event)));
  }

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public void cancelProgress(WorkDoneProgressCancelParams params) {}

  @Override
  public CompletableFuture<Object> shutdown() {
    isShutDown = true;
    watch.ifPresent(ProfileWatch::close);
    return completedFuture(null);
  }

  @Override
  public void exit() {
    ended.complete(isShutDown);
  }
}

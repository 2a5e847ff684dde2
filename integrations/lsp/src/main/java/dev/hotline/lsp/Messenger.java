package dev.hotline.lsp;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkDoneProgressNotification;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Says things to the editor unasked, as far as it has said that it understands them. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing here depends on the editor's answer.
record Messenger(FigureServer.Editor editor, ClientCapabilities can) {
  void tell(MessageType type, String message) {
    // Some editors make a link of [text](target), and the message may have a user's path.
    String inert = message.replace("](", "] (").replaceAll("\\p{Cc}", "?");
    editor.showMessage(new MessageParams(type, "Hotline: " + inert));
  }

  private Optional<WorkspaceClientCapabilities> workspace() {
    return Optional.ofNullable(can.getWorkspace());
  }

  boolean refreshesHints() {
    return workspace().map(it -> it.getInlayHint()).map(it -> it.getRefreshSupport()).orElse(false);
  }

  /** Has the editor ask again for all that it shows. */
  void refresh() {
    if (refreshesHints()) {
      editor.refreshInlayHints();
    }
    if (workspace().map(it -> it.getCodeLens()).map(it -> it.getRefreshSupport()).orElse(false)) {
      editor.refreshCodeLenses();
    }
    editor.figuresChanged();
  }

  <T> T during(String title, Supplier<T> work) {
    if (!Optional.ofNullable(can.getWindow()).map(it -> it.getWorkDoneProgress()).orElse(false)) {
      return work.get();
    }
    Either<String, Integer> token = Either.forLeft(UUID.randomUUID().toString());
    WorkDoneProgressBegin begin = new WorkDoneProgressBegin();
    begin.setTitle("Hotline: " + title);
    CompletableFuture<Void> begun =
        editor
            .createProgress(new WorkDoneProgressCreateParams(token))
            .thenRun(() -> report(token, begin));
    try {
      return work.get();
    } finally {
      begun.thenRun(() -> report(token, new WorkDoneProgressEnd()));
    }
  }

  private void report(Either<String, Integer> token, WorkDoneProgressNotification state) {
    editor.notifyProgress(new ProgressParams(token, Either.forLeft(state)));
  }
}

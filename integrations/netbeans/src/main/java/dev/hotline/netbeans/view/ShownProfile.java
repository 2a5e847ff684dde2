package dev.hotline.netbeans.view;

import dev.hotline.api.FileFigures;
import dev.hotline.api.Query;
import java.awt.EventQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.event.ChangeListener;
import org.netbeans.api.progress.ProgressHandle;
import org.openide.util.ChangeSupport;
import org.openide.util.RequestProcessor;
import org.openide.util.WeakListeners;

/** The one profile that the IDE shows. Any thread may call it, and none is kept waiting. */
public final class ShownProfile {
  private static final ShownProfile INSTANCE = new ShownProfile();

  private final RequestProcessor reader = new RequestProcessor("Hotline reader");
  // Figures are asked, replaced and closed on this one thread, so none is used after its end.
  private final RequestProcessor asker = new RequestProcessor("Hotline figures");
  private final ChangeSupport changes = new ChangeSupport(this);
  private final ChangeSupport edits = new ChangeSupport(this);
  // A reading goes on only while it is the latest wish.
  private final AtomicReference<Object> wish = new AtomicReference<>(new Object());
  private volatile Optional<Loaded> loaded = Optional.empty();
  private volatile Optional<ProfileChoice> recording = Optional.empty();
  private volatile String problem = "";
  // It holds for later profiles too, where they have it.
  private volatile Optional<String> event = Optional.empty();

  record Loaded(ProfileChoice choice, FileFigures figures) {}

  private ShownProfile() {}

  /** NetBeans makes the actions, the window and the sidebars itself, so they meet here. */
  public static ShownProfile get() {
    return INSTANCE;
  }

  /** Notes a profile that is being recorded, which Reload then reads as far as it has come. */
  public void expect(ProfileChoice choice) {
    recording = Optional.of(choice);
    problem = "";
    EventQueue.invokeLater(changes::fireChange);
  }

  public void stopExpecting(ProfileChoice choice) {
    recording = recording.filter(it -> !it.equals(choice));
  }

  /** Tells the user why there is no new profile. */
  public void fail(IOException cause) {
    // The file system's own messages may be no more than a path.
    problem = cause instanceof FileSystemException ? cause.toString() : "" + cause.getMessage();
    announce();
  }

  void reload() {
    recording.or(() -> loaded.map(Loaded::choice)).ifPresent(this::show);
  }

  /** Reads the shown profile again, for another of its events. */
  void switchTo(String other) {
    event = Optional.of(other);
    loaded.map(Loaded::choice).ifPresent(this::show);
  }

  void clear() {
    wish.set(new Object());
    asker.execute(() -> replace(Optional.empty()));
  }

  /** Reads a profile. If that fails or is cancelled, the earlier one stays. */
  public void show(ProfileChoice choice) {
    Object mine = new Object();
    wish.set(mine);
    reader.execute(
        () -> {
          try {
            Loaded next = new Loaded(choice, load(choice, mine));
            asker.post(() -> replace(Optional.of(next))).waitFinished();
          } catch (CancellationException e) {
            EventQueue.invokeLater(changes::fireChange);
          } catch (IOException e) {
            fail(e);
          } catch (UncheckedIOException e) {
            fail(new IOException(e.getMessage(), e));
          } catch (OutOfMemoryError e) {
            fail(new IOException("the profile is too large; give NetBeans a larger -J-Xmx", e));
          }
        });
  }

  private FileFigures load(ProfileChoice choice, Object mine) throws IOException {
    ProgressHandle progress =
        ProgressHandle.createHandle(
            "Hotline: reading " + choice.name(),
            () -> {
              wish.compareAndSet(mine, new Object());
              return true;
            });
    progress.start();
    Query query = choice.query();
    event.ifPresent(query::eventIfAny);
    try {
      return FileFigures.load(
          query.progress(new ReadingBar(progress, () -> wish.get() == mine)),
          List.of(choice.profile()),
          List.of(),
          loaded.map(Loaded::figures));
    } finally {
      progress.finish();
    }
  }

  private void replace(Optional<Loaded> next) {
    Optional<Loaded> earlier = loaded;
    loaded = next;
    problem = "";
    announce();
    try {
      if (earlier.isPresent()) {
        earlier.get().figures().close();
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  private void announce() {
    EventQueue.invokeLater(
        () -> {
          changes.fireChange();
          HotLinesWindow.reveal();
        });
  }

  /** Asks the figures in the background, and answers on the event thread unless they are gone. */
  <T> void ask(Function<FileFigures, T> question, Consumer<T> answer) {
    asker.execute(
        () ->
            loaded.ifPresent(
                asked -> {
                  T result = question.apply(asked.figures());
                  EventQueue.invokeLater(
                      () -> loaded.filter(asked::equals).ifPresent(same -> answer.accept(result)));
                }));
  }

  /** Says that no editor has this file any more. */
  void forget(Path path) {
    asker.execute(() -> loaded.ifPresent(it -> it.figures().forget(path)));
  }

  Optional<Loaded> loaded() {
    return loaded;
  }

  Optional<ProfileChoice> recording() {
    return recording;
  }

  String problem() {
    return problem;
  }

  /** The listener is held weakly, and called on the event thread. */
  void onChange(ChangeListener listener) {
    changes.addChangeListener(WeakListeners.change(listener, changes));
  }

  /** The same for when an edit has moved sampled lines. */
  void onEdit(ChangeListener listener) {
    edits.addChangeListener(WeakListeners.change(listener, edits));
  }

  void edited() {
    edits.fireChange();
  }
}

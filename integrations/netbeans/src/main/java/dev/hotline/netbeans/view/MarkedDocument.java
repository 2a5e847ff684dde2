package dev.hotline.netbeans.view;

import dev.hotline.api.LineFigure;
import java.awt.EventQueue;
import java.beans.PropertyChangeListener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.swing.Timer;
import javax.swing.event.ChangeListener;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.Position;
import javax.swing.text.StyledDocument;
import org.openide.cookies.EditorCookie;
import org.openide.loaders.DataObject;
import org.openide.text.Annotation;
import org.openide.text.NbDocument;
import org.openide.util.ChangeSupport;
import org.openide.util.WeakListeners;

/**
 * The figures of one open file, shared by its editors, and their marks on the error stripe. Shortly
 * after an edit the library says where they are now. Until then they move with the text.
 */
final class MarkedDocument implements DocumentListener {
  private static final int PAUSE_MILLIS = 120;
  private static final int HOT = 3;

  private final ShownProfile shown = ShownProfile.get();
  private final StyledDocument document;
  private final DataObject file;
  private final EditorCookie.Observable editor;
  private final ChangeSupport changes = new ChangeSupport(this);
  private final AtomicLong version = new AtomicLong();
  private final Timer pause = new Timer(PAUSE_MILLIS, event -> update());
  private final ChangeListener onProfile = event -> update();
  private final PropertyChangeListener onClose = event -> EventQueue.invokeLater(this::update);
  private Optional<Path> knownAs = Optional.empty();
  private List<Mark> marks = List.of();

  /** A line with its figure. As an annotation it is a mark on the error stripe. */
  static final class Mark extends Annotation {
    final Position position;
    final SourceSheet.Entry entry;

    Mark(Position position, SourceSheet.Entry entry) {
      this.position = position;
      this.entry = entry;
    }

    LineFigure figure() {
      return entry.figure();
    }

    boolean isOnStripe() {
      return !figure().outdated();
    }

    @Override
    public String getAnnotationType() {
      return figure().heat() >= HOT ? "hotline-hot-line" : "hotline-warm-line";
    }

    @Override
    public String getShortDescription() {
      return figure().label();
    }
  }

  private MarkedDocument(StyledDocument document, DataObject file, EditorCookie.Observable editor) {
    this.document = document;
    this.file = file;
    this.editor = editor;
    pause.setRepeats(false);
    document.addDocumentListener(this);
    editor.addPropertyChangeListener(WeakListeners.propertyChange(onClose, editor));
    shown.onChange(onProfile);
    update();
  }

  /** It is empty for a document that is no file's. */
  static Optional<MarkedDocument> of(Document document) {
    if (document.getProperty(MarkedDocument.class) == null
        && document instanceof StyledDocument styled
        && document.getProperty(Document.StreamDescriptionProperty) instanceof DataObject file
        && file.getLookup().lookup(EditorCookie.class) instanceof EditorCookie.Observable editor) {
      document.putProperty(MarkedDocument.class, new MarkedDocument(styled, file, editor));
    }
    return Optional.ofNullable((MarkedDocument) document.getProperty(MarkedDocument.class));
  }

  private void update() {
    // A closed document is no longer its file's, and an old revision in a diff never was.
    Optional<Path> path =
        shown.loaded().isPresent() && document.equals(editor.getDocument())
            ? Optional.of(SourceSheet.pathOf(file.getPrimaryFile()))
            : Optional.empty();
    knownAs.filter(it -> !path.equals(Optional.of(it))).ifPresent(shown::forget);
    knownAs = path;
    if (path.isEmpty()) {
      mark(List.of());
      return;
    }
    long asked = version.get();
    shown.ask(
        figures -> SourceSheet.of(figures, path.get(), document),
        entries -> {
          // Otherwise a later answer is on its way.
          if (asked == version.get() && knownAs.equals(path)) {
            mark(entries);
          }
        });
  }

  private void mark(List<SourceSheet.Entry> entries) {
    if (entries.equals(marks.stream().map(it -> it.entry).toList())
        && marks.stream().allMatch(it -> lineOf(it) == it.figure().line())) {
      return;
    }
    marks.stream()
        .filter(Mark::isOnStripe)
        .forEach(it -> NbDocument.removeAnnotation(document, it));
    List<Mark> next = new ArrayList<>();
    document.render(() -> entries.forEach(entry -> place(entry).ifPresent(next::add)));
    marks = next;
    marks.stream()
        .filter(Mark::isOnStripe)
        .forEach(it -> NbDocument.addAnnotation(document, it.position, -1, it));
    changes.fireChange();
    shown.edited();
  }

  private Optional<Mark> place(SourceSheet.Entry entry) {
    try {
      int start = NbDocument.findLineOffset(document, entry.figure().line() - 1);
      return Optional.of(new Mark(document.createPosition(start), entry));
    } catch (BadLocationException | IndexOutOfBoundsException e) {
      return Optional.empty(); // Another thread has just shortened the text.
    }
  }

  private int lineOf(Mark mark) {
    return NbDocument.findLineNumber(document, mark.position.getOffset()) + 1;
  }

  /** The figure of the line that has this offset. */
  Optional<Mark> at(int offset) {
    int line = NbDocument.findLineNumber(document, offset) + 1;
    // A deleted line's mark has slid onto the next line, and comes before that line's own.
    return marks.stream().filter(it -> lineOf(it) == line).reduce((earlier, later) -> later);
  }

  boolean hasFigures() {
    return !marks.isEmpty();
  }

  /** The listener is held weakly. */
  void onChange(ChangeListener listener) {
    changes.addChangeListener(WeakListeners.change(listener, changes));
  }

  @Override
  public void insertUpdate(DocumentEvent event) {
    version.incrementAndGet();
    EventQueue.invokeLater(pause::restart);
  }

  @Override
  public void removeUpdate(DocumentEvent event) {
    insertUpdate(event);
  }

  @Override
  public void changedUpdate(DocumentEvent event) {
    // Only attributes have changed.
  }
}

package dev.hotline.netbeans.drive;

import static dev.hotline.netbeans.drive.Desk.await;

import java.awt.EventQueue;
import java.awt.Point;
import java.awt.event.MouseEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JEditorPane;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import org.openide.cookies.EditorCookie;
import org.openide.filesystems.FileUtil;
import org.openide.loaders.DataObject;
import org.openide.text.NbDocument;
import org.openide.windows.TopComponent;

/** What an editor shows. Lines count from 1, and all but opening is for the event thread. */
record OpenEditor(JEditorPane pane) {
  static DataObject dataOf(Path file) throws Exception {
    return DataObject.find(FileUtil.toFileObject(file.toFile()));
  }

  static OpenEditor open(Path file) throws Exception {
    EditorCookie cookie = dataOf(file).getLookup().lookup(EditorCookie.class);
    cookie.openDocument();
    EventQueue.invokeAndWait(cookie::open);
    return new OpenEditor(
        await("an editor", () -> NbDocument.findRecentEditorPane(cookie), Objects::nonNull));
  }

  /** The editor in front, if it has a file of this name. */
  static Optional<OpenEditor> inFront(String name) {
    return Desk.showing(JEditorPane.class)
        .filter(
            it ->
                it.getDocument().getProperty(Document.StreamDescriptionProperty)
                        instanceof DataObject data
                    && data.getPrimaryFile().getNameExt().equals(name))
        .map(OpenEditor::new)
        .findFirst();
  }

  boolean isInArchive() {
    DataObject data =
        (DataObject) pane.getDocument().getProperty(Document.StreamDescriptionProperty);
    return FileUtil.getArchiveFile(data.getPrimaryFile()) != null;
  }

  List<String> lines() {
    return pane.getText().lines().toList();
  }

  int lineWith(String code) {
    List<String> lines = lines();
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains(code))
            .findFirst()
            .orElseThrow();
  }

  int caretLine() {
    return 1 + pane.getDocument().getDefaultRootElement().getElementIndex(pane.getCaretPosition());
  }

  int startOf(int line) {
    return pane.getDocument().getDefaultRootElement().getElement(line - 1).getStartOffset();
  }

  int middleOf(int line) throws BadLocationException {
    return (int) pane.modelToView2D(startOf(line)).getCenterY();
  }

  /** On the screen, right of its text. */
  Point endOf(int line) throws BadLocationException {
    return Desk.onScreen(pane, new Point(pane.getVisibleRect().width - 30, middleOf(line)));
  }

  JComponent sidebar() {
    return Desk.named(Desk.within(window(), JComponent.class), "Hotline figures").orElseThrow();
  }

  /** On the screen, left of the figure's text. */
  Point cellOf(int line) throws BadLocationException {
    return Desk.onScreen(sidebar(), new Point(1, middleOf(line)));
  }

  /** The sidebar's tooltip as plain text, which is empty where it has no figure. */
  String figureAt(int line) throws BadLocationException {
    return tooltipOf(sidebar(), middleOf(line));
  }

  /** The tooltips along the error stripe, from the top. */
  List<String> stripe() {
    JComponent stripe =
        Desk.within(window(), JComponent.class)
            .filter(it -> it.getClass().getSimpleName().equals("AnnotationView"))
            .findFirst()
            .orElseThrow();
    return IntStream.range(0, stripe.getHeight()).mapToObj(y -> tooltipOf(stripe, y)).toList();
  }

  private static String tooltipOf(JComponent part, int y) {
    String html = part.getToolTipText(new MouseEvent(part, 0, 0, 0, 2, y, 0, false));
    return html == null ? "" : html.replace("<br>", " | ").replaceAll("<[^>]*>", "");
  }

  private TopComponent window() {
    return (TopComponent) SwingUtilities.getAncestorOfClass(TopComponent.class, pane);
  }
}

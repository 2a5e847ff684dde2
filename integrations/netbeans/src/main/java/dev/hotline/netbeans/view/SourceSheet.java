package dev.hotline.netbeans.view;

import dev.hotline.api.FileFigures;
import dev.hotline.api.LineFigure;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;

/** Asks the library about a document's text, saved or not. */
final class SourceSheet {
  private static final int LINKS = 3;

  /** A tooltip is made beforehand, since the event thread must not wait for the library. */
  record Entry(LineFigure figure, String tooltip) {}

  private SourceSheet() {}

  static List<Entry> of(FileFigures figures, Path path, Document document) {
    return linesOf(figures, path, document).stream()
        .filter(LineFigure::matters)
        .map(
            it ->
                new Entry(
                    it, FigureText.tooltip(it, figures.detailOf(it, LINKS), figures.measure())))
        .toList();
  }

  static List<LineFigure> linesOf(FileFigures figures, Path path, Document document) {
    StringBuilder text = new StringBuilder();
    document.render(
        () -> {
          try {
            text.append(document.getText(0, document.getLength()));
          } catch (BadLocationException e) {
            throw new IllegalStateException("a document changed under its read lock", e);
          }
        });
    return figures.of(path, text.toString()).lines();
  }

  /** An archive's entry gets a path as if the archive were a directory. */
  static Path pathOf(FileObject file) {
    File plain = FileUtil.toFile(file);
    FileObject archive = FileUtil.getArchiveFile(file);
    return plain != null
        ? plain.toPath()
        : (archive == null ? Path.of("") : pathOf(archive)).resolve(file.getPath());
  }
}

package dev.hotline.netbeans.view;

import dev.hotline.api.FileFigures;
import dev.hotline.api.LineFigure;
import dev.hotline.api.Spot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.swing.text.Document;
import org.netbeans.api.java.classpath.GlobalPathRegistry;
import org.openide.awt.StatusDisplayer;
import org.openide.cookies.EditorCookie;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.loaders.DataObject;
import org.openide.modules.Places;
import org.openide.text.Line;
import org.openide.text.NbDocument;

/** Opens a sampled line in the editor. */
final class SpotOpener {
  private SpotOpener() {}

  static void open(Spot spot) {
    ShownProfile.get().ask(figures -> prepare(figures, spot), Runnable::run);
  }

  /** Does the reading, and returns what is left for the event thread. */
  private static Runnable prepare(FileFigures figures, Spot spot) {
    try {
      FileObject file =
          fileOf(figures, spot)
              .orElseThrow(() -> new IOException("no source was found; download or attach it"));
      DataObject data = DataObject.find(file);
      EditorCookie editor = data.getLookup().lookup(EditorCookie.class);
      if (editor == null) {
        throw new IOException("NetBeans has no editor for it");
      }
      Document document = editor.openDocument();
      Optional<Integer> line =
          SourceSheet.linesOf(figures, SourceSheet.pathOf(file), document).stream()
              .filter(it -> it.spot().recordedLine() == spot.recordedLine())
              .map(LineFigure::line)
              .findFirst();
      return () ->
          line.ifPresentOrElse(
              it ->
                  NbDocument.openDocument(
                      data, it - 1, 0, Line.ShowOpenType.REUSE_NEW, Line.ShowVisibilityType.FRONT),
              () -> {
                editor.open();
                say("that line is not in " + spot.name() + " now");
              });
    } catch (IOException e) {
      return () -> say("cannot open " + spot.file() + ": " + e.getMessage());
    }
  }

  /**
   * The library's own source comes as a copy. Where the IDE has the same text among a project's
   * libraries, that is better, since Go to Declaration works in it.
   */
  private static Optional<FileObject> fileOf(FileFigures figures, Spot spot) throws IOException {
    Path scratch = Places.getCacheSubdirectory("hotline/sources").toPath();
    Optional<FileObject> found =
        figures
            .fileOf(spot, scratch)
            .map(it -> FileUtil.toFileObject(FileUtil.normalizeFile(it.toFile())));
    if (spot.path().isPresent()) {
      return found;
    }
    FileObject known = GlobalPathRegistry.getDefault().findResource(spot.file());
    return known != null && (found.isEmpty() || linesOf(known).equals(linesOf(found.get())))
        ? Optional.of(known)
        : found;
  }

  private static List<String> linesOf(FileObject file) throws IOException {
    return file.asText("UTF-8").lines().toList();
  }

  private static void say(String message) {
    StatusDisplayer.getDefault()
        .setStatusText("Hotline: " + message, StatusDisplayer.IMPORTANCE_ANNOTATION)
        .clear(10_000);
  }
}

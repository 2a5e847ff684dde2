package dev.hotline.netbeans.view;

import dev.hotline.api.LineFigure;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.ToolTipManager;
import javax.swing.event.ChangeListener;
import javax.swing.text.BadLocationException;
import javax.swing.text.Element;
import javax.swing.text.JTextComponent;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.editor.fold.FoldHierarchy;
import org.netbeans.spi.editor.SideBarFactory;

/** The sidebar with each line's percentage. It has no width beside a file without figures. */
public final class HeatBar extends JPanel {
  private static final int PADDING = 4;

  private final JTextComponent editor;
  private final ChangeListener onFigures = event -> refresh();
  private Optional<MarkedDocument> document = Optional.empty();

  /** The layer registers it for editors of every language. */
  public static final class Factory implements SideBarFactory {
    @Override
    public JComponent createSideBar(JTextComponent editor) {
      return new HeatBar(editor);
    }
  }

  /** A figure, and the row of the editor in which its line begins. */
  private record Cell(SourceSheet.Entry entry, Rectangle row) {}

  private HeatBar(JTextComponent editor) {
    this.editor = editor;
    getAccessibleContext().setAccessibleName("Hotline figures");
    ToolTipManager.sharedInstance().registerComponent(this);
    editor.addPropertyChangeListener("document", event -> follow());
    // An edit, a fold or a zoom moves the rows, and in a short text does not resize the editor.
    editor.addCaretListener(event -> repaint());
    editor.addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            refresh();
          }
        });
    FoldHierarchy.get(editor).addFoldHierarchyListener(event -> repaint());
    follow();
  }

  private void follow() {
    document = MarkedDocument.of(editor.getDocument());
    document.ifPresent(it -> it.onChange(onFigures));
    refresh();
  }

  private void refresh() {
    revalidate();
    repaint();
  }

  @Override
  public Dimension getPreferredSize() {
    int width = getFontMetrics(editor.getFont()).stringWidth("100.0%") + 2 * PADDING;
    boolean needed = document.filter(MarkedDocument::hasFigures).isPresent();
    return new Dimension(needed ? width : 0, editor.getHeight());
  }

  @Override
  public Dimension getMaximumSize() {
    return new Dimension(getPreferredSize().width, Integer.MAX_VALUE);
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    Rectangle clip = graphics.getClipBounds();
    graphics.setColor(editor.getBackground());
    graphics.fillRect(clip.x, clip.y, clip.width, clip.height);
    graphics.setFont(editor.getFont());
    if (Toolkit.getDefaultToolkit().getDesktopProperty("awt.font.desktophints")
        instanceof Map<?, ?> hints) {
      ((Graphics2D) graphics).addRenderingHints(hints);
    }
    for (Cell cell : cellsIn(clip.y, clip.y + clip.height)) {
      paint(graphics, cell.entry().figure(), cell.row());
    }
  }

  private void paint(Graphics graphics, LineFigure figure, Rectangle row) {
    HeatColors colors =
        HeatColors.of(figure.outdated() ? 0 : figure.heat(), editor.getBackground());
    graphics.setColor(colors.fill());
    graphics.fillRect(0, row.y, getWidth(), row.height);
    String text = FigureText.percent(figure.percent());
    FontMetrics font = graphics.getFontMetrics();
    int right = getWidth() - PADDING;
    int left = right - font.stringWidth(text);
    graphics.setColor(colors.ink());
    graphics.drawString(text, left, row.y + (row.height - font.getHeight()) / 2 + font.getAscent());
    if (figure.outdated()) {
      graphics.drawLine(left, row.y + row.height / 2, right, row.y + row.height / 2);
    }
  }

  @Override
  public @Nullable String getToolTipText(MouseEvent event) {
    return cellsIn(event.getY(), event.getY() + 1).stream()
        .map(cell -> cell.entry().tooltip())
        .findFirst()
        .orElse(null);
  }

  /**
   * It goes by the rows on the screen, so a line inside a closed fold lends no other its figure.
   */
  private List<Cell> cellsIn(int top, int bottom) {
    List<Cell> cells = new ArrayList<>();
    document.ifPresent(
        marked -> editor.getDocument().render(() -> collect(marked, top, bottom, cells)));
    return cells;
  }

  private void collect(MarkedDocument marked, int top, int bottom, List<Cell> cells) {
    Element lines = editor.getDocument().getDefaultRootElement();
    int y = top;
    while (y < bottom) {
      int offset = Math.max(0, editor.viewToModel2D(new Point(0, y)));
      Rectangle row = rowOf(offset);
      if (row.y + row.height <= y) {
        return; // The text has ended.
      }
      // The later rows of a wrapped line get nothing.
      if (lines.getElement(lines.getElementIndex(offset)).getStartOffset() == offset) {
        marked.at(offset).ifPresent(mark -> cells.add(new Cell(mark.entry, row)));
      }
      y = row.y + row.height;
    }
  }

  private Rectangle rowOf(int offset) {
    try {
      Rectangle2D row = editor.modelToView2D(offset);
      return row == null ? new Rectangle() : row.getBounds();
    } catch (BadLocationException e) {
      return new Rectangle();
    }
  }
}

package dev.hotline.netbeans.view;

import java.awt.FontMetrics;
import java.awt.event.ActionEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.AbstractAction;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableColumn;

/** A table of rows to choose from. Swing would take a cell that begins with a tag for HTML. */
public final class PlainTable<T> extends JTable {
  private static final String NO_HTML = "html.disable";
  private static final int ROWS_FITTED = 10;

  private final List<Column<T>> columns;
  private final Cells cells = new Cells();
  private List<T> rows = List.of();

  /** A column that fits is as wide as its text. The others share what is left. */
  public record Column<T>(String title, boolean fits, int alignment, Function<T, String> text) {
    public static <T> Column<T> figure(String title, Function<T, String> text) {
      return new Column<>(title, true, SwingConstants.TRAILING, text);
    }

    public static <T> Column<T> brief(String title, Function<T, String> text) {
      return new Column<>(title, true, SwingConstants.LEADING, text);
    }

    public static <T> Column<T> wide(String title, Function<T, String> text) {
      return new Column<>(title, false, SwingConstants.LEADING, text);
    }
  }

  /** Takes the name that a screen reader says. */
  public PlainTable(String name, List<Column<T>> columns) {
    this.columns = columns;
    setModel(cells);
    setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    setFillsViewportHeight(true);
    getTableHeader().setReorderingAllowed(false);
    getAccessibleContext().setAccessibleName(name);
    for (int i = 0; i < columns.size(); i++) {
      DefaultTableCellRenderer renderer = new DefaultTableCellRenderer();
      renderer.putClientProperty(NO_HTML, true);
      renderer.setHorizontalAlignment(columns.get(i).alignment());
      getColumnModel().getColumn(i).setCellRenderer(renderer);
    }
    fitColumns();
  }

  private void fitColumns() {
    for (int i = 0; i < columns.size(); i++) {
      Column<T> column = columns.get(i);
      // One long cause far down is not to squeeze the other wide columns.
      int width = widthOf(column, column.fits() ? rows.size() : ROWS_FITTED);
      TableColumn shown = getColumnModel().getColumn(i);
      if (column.fits()) {
        shown.setMaxWidth(Integer.MAX_VALUE);
        shown.setMinWidth(width);
        shown.setMaxWidth(width);
      }
      shown.setPreferredWidth(width);
    }
  }

  private int widthOf(Column<T> column, int firstRows) {
    FontMetrics font = getFontMetrics(getFont());
    return Stream.concat(
            Stream.of(column.title()), rows.stream().limit(firstRows).map(column.text()))
        .mapToInt(text -> font.stringWidth(text + "00"))
        .reduce(0, Math::max);
  }

  /** A label whose text stays text too. */
  public static JLabel label(String text) {
    JLabel label = new JLabel();
    label.putClientProperty(NO_HTML, true);
    label.setText(text);
    return label;
  }

  /** Nothing is selected afterwards. */
  public void setRows(List<T> next) {
    rows = next;
    cells.fireTableDataChanged();
    fitColumns();
  }

  List<T> rows() {
    return rows;
  }

  public Optional<T> selected() {
    int row = getSelectedRow();
    return row >= 0 && row < rows.size() ? Optional.of(rows.get(row)) : Optional.empty();
  }

  public void onSelection(Runnable listener) {
    getSelectionModel().addListSelectionListener(event -> listener.run());
  }

  /** Hears of a click on a row, and of Enter. */
  void onOpen(Consumer<T> listener) {
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            int row = rowAtPoint(event.getPoint());
            if (row >= 0 && SwingUtilities.isLeftMouseButton(event)) {
              listener.accept(rows.get(row));
            }
          }
        });
    getInputMap().put(KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), "open");
    getActionMap()
        .put(
            "open",
            new AbstractAction() {
              @Override
              public void actionPerformed(ActionEvent event) {
                selected().ifPresent(listener);
              }
            });
  }

  private final class Cells extends AbstractTableModel {
    @Override
    public int getRowCount() {
      return rows.size();
    }

    @Override
    public int getColumnCount() {
      return columns.size();
    }

    @Override
    public String getColumnName(int column) {
      return columns.get(column).title();
    }

    @Override
    public String getValueAt(int row, int column) {
      return columns.get(column).text().apply(rows.get(row));
    }
  }
}

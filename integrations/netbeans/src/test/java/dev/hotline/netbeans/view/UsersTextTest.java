package dev.hotline.netbeans.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.api.LineDetail;
import dev.hotline.api.LineFigure;
import dev.hotline.api.Spot;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import javax.swing.JLabel;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.Document;
import javax.swing.text.html.HTMLEditorKit;
import org.junit.jupiter.api.Test;

class UsersTextTest {
  private static final String MARKUP = "<html><img src=x>&lt;Shop.<init>";

  @Test
  void aTooltipShowsNamesAsTheyAre() throws Exception {
    Spot spot = new Spot("a/B.java", "", Optional.empty(), 7, 4);
    LineFigure line =
        new LineFigure(
            spot,
            MARKUP,
            true,
            12.34,
            0.6,
            20,
            "9 samples",
            "in " + MARKUP,
            3,
            false,
            Optional.empty());
    List<LineDetail.Link> links = List.of(new LineDetail.Link(MARKUP, Optional.of(spot), 5));
    LineDetail detail =
        new LineDetail(links, links, List.of(MARKUP + ": inlined"), Optional.empty());

    HTMLEditorKit kit = new HTMLEditorKit();
    Document shown = kit.createDefaultDocument();
    kit.read(new StringReader(FigureText.tooltip(line, detail, "CPU time")), shown, 0);

    assertThat(shown.getText(0, shown.getLength()))
        .contains(
            "12.3% ±0.6 of CPU time (9 samples)",
            "in " + MARKUP,
            "20.0% with all that it calls",
            "Called from " + MARKUP + " (5.0%)",
            "Calls " + MARKUP,
            MARKUP + ": inlined");
  }

  @Test
  void cellsAndLabelsAreNeverHtml() {
    PlainTable<String> table =
        new PlainTable<>("names", List.of(PlainTable.Column.wide("Name", it -> it)));
    table.setRows(List.of(MARKUP));
    JLabel cell = (JLabel) table.prepareRenderer(table.getCellRenderer(0, 0), 0, 0);

    assertThat(List.of(cell, PlainTable.label(MARKUP)))
        .allMatch(it -> it.getText().equals(MARKUP))
        .allMatch(it -> it.getClientProperty(BasicHTML.propertyKey) == null);
  }
}

package dev.hotline.netbeans.view;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.hotline.api.FileFigures;
import dev.hotline.api.LineDetail;
import dev.hotline.api.LineFigure;
import dev.hotline.api.Spot;
import dev.hotline.api.Warning;
import dev.hotline.netbeans.view.PlainTable.Column;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.ButtonGroup;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTextArea;
import javax.swing.JToggleButton;
import javax.swing.JToolBar;
import javax.swing.Timer;
import javax.swing.event.ChangeListener;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.filesystems.FileChooserBuilder;
import org.openide.util.RequestProcessor;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/**
 * Lists the hottest lines, the user's own first, with the callers and callees of the chosen one.
 */
@TopComponent.Description(
    preferredID = HotLinesWindow.ID,
    persistenceType = TopComponent.PERSISTENCE_NEVER)
@TopComponent.Registration(mode = "output", openAtStartup = false)
@TopComponent.OpenActionRegistration(displayName = "Hot Lines", preferredID = HotLinesWindow.ID)
@ActionID(category = "Window", id = "dev.hotline.netbeans.HotLines")
@ActionReference(path = "Menu/Profile/Hotline", position = 500, separatorBefore = 450)
public final class HotLinesWindow extends TopComponent {
  static final String ID = "HotlineHotLines";

  private static final int OWN_LINES = 200;
  private static final int OTHER_LINES = 100;
  private static final int LEAST_ROWS = 5;
  private static final double LEAST_PERCENT = 0.1;
  private static final int NOTE_ROWS = 3;
  private static final int NOTE_WIDTH = 110;
  private static final int CALLS = 30;
  private static final int PAUSE_MILLIS = 400;

  private final ShownProfile shown = ShownProfile.get();
  private final PlainTable<LineFigure> lines =
      new PlainTable<>(
          "Hot lines",
          List.of(
              Column.figure("Self", it -> FigureText.percent(it.percent())),
              Column.figure("Error", FigureText::error),
              Column.figure("Total", it -> FigureText.percent(it.totalPercent())),
              Column.brief("Code", it -> it.own() ? "own" : "lib"),
              Column.brief("Line", it -> FigureText.place(it.spot())),
              Column.wide("Cause", FigureText::cause),
              Column.wide("Method", FigureText::method)));
  private final PlainTable<LineDetail.Link> callers = linkTable("Called from");
  private final PlainTable<LineDetail.Link> callees = linkTable("Calls");
  private final JLabel title = PlainTable.label("");
  private final JTextArea notes = new JTextArea();
  private final JScrollPane notesPane = new JScrollPane(notes);
  private final JToolBar events = new JToolBar();
  private final JButton reload = button("Reload", shown::reload);
  private final JButton save = button("Save As...", this::save);
  private final JButton clear = button("Clear", shown::clear);
  private final Timer pause = new Timer(PAUSE_MILLIS, event -> listLines());
  private final ChangeListener onProfile = event -> update();
  private final ChangeListener onEdit = event -> pause.restart();

  /** NetBeans makes the only one. */
  public HotLinesWindow() {
    setName("Hot Lines");
    JToolBar bar = new JToolBar();
    bar.setFloatable(false);
    events.setFloatable(false);
    events.getAccessibleContext().setAccessibleName("Events");
    title.setBorder(BorderFactory.createEmptyBorder(0, 6, 0, 6));
    title.setMinimumSize(new Dimension());
    List.of(title, Box.createHorizontalGlue(), events, reload, save, clear).forEach(bar::add);
    JPanel calls = new JPanel(new GridLayout(2, 1));
    calls.add(new JScrollPane(callers));
    calls.add(new JScrollPane(callees));
    JSplitPane tables = new JSplitPane(JSplitPane.HORIZONTAL_SPLIT, new JScrollPane(lines), calls);
    tables.getLeftComponent().setPreferredSize(new Dimension(750, 100));
    calls.setPreferredSize(new Dimension(250, 100));
    tables.setResizeWeight(0.75);
    notes.setEditable(false);
    notes.setLineWrap(true);
    notes.setWrapStyleWord(true);
    notes.setFont(title.getFont());
    notes.setBorder(BorderFactory.createEmptyBorder(3, 6, 3, 6));
    notes.getAccessibleContext().setAccessibleName("Hotline notes");
    setLayout(new BorderLayout());
    add(bar, BorderLayout.NORTH);
    add(tables, BorderLayout.CENTER);
    add(notesPane, BorderLayout.SOUTH);
    // Or the window would take room from the editor, and never give it back.
    setMinimumSize(new Dimension());
    lines.onSelection(this::listCalls);
    lines.onOpen(line -> SpotOpener.open(line.spot()));
    pause.setRepeats(false);
    shown.onChange(onProfile);
    shown.onEdit(onEdit);
    update();
  }

  static void reveal() {
    TopComponent window = WindowManager.getDefault().findTopComponent(ID);
    window.open();
    window.requestVisible();
  }

  private static PlainTable<LineDetail.Link> linkTable(String name) {
    PlainTable<LineDetail.Link> table =
        new PlainTable<>(
            name,
            List.of(
                Column.figure("Share", it -> FigureText.percent(it.percent())),
                Column.wide(name, FigureText::call)));
    table.onOpen(link -> link.spot().ifPresent(SpotOpener::open));
    return table;
  }

  private static JButton button(String text, Runnable action) {
    JButton button = new JButton(text);
    button.addActionListener(event -> action.run());
    return button;
  }

  private void update() {
    Optional<ShownProfile.Loaded> loaded = shown.loaded();
    title.setText(
        loaded
            .map(it -> it.choice().name() + ": " + it.figures().measure())
            .orElse("No profile. Choose Profile Lines on a project, a file or a test."));
    events.removeAll();
    loaded
        .map(ShownProfile.Loaded::figures)
        .filter(it -> it.events().size() > 1)
        .ifPresent(this::offerEvents);
    events.setVisible(events.getComponentCount() > 0);
    events.repaint();
    List<String> texts = new ArrayList<>();
    if (!shown.problem().isEmpty()) {
      texts.add("Failed: " + shown.problem());
    }
    shown
        .recording()
        .ifPresent(
            it -> texts.add("Recording " + it.name() + ". Reload shows how far it has come."));
    loaded.stream()
        .flatMap(it -> it.figures().warnings().stream())
        .filter(it -> it.severity() != Warning.Severity.LOW)
        .forEach(it -> texts.add("Warning: " + it.brief()));
    notes.setText(String.join("\n", texts));
    notes.setCaretPosition(0);
    notes.setRows(
        Math.min(NOTE_ROWS, texts.stream().mapToInt(it -> 1 + it.length() / NOTE_WIDTH).sum()));
    notesPane.setVisible(!texts.isEmpty());
    revalidate();
    reload.setEnabled(loaded.isPresent() || shown.recording().isPresent());
    save.setEnabled(loaded.filter(it -> it.choice().profile().toFile().isFile()).isPresent());
    clear.setEnabled(loaded.isPresent() || !shown.problem().isEmpty());
    if (loaded.isEmpty()) {
      lines.setRows(List.of());
    }
    listLines();
  }

  private void offerEvents(FileFigures figures) {
    ButtonGroup group = new ButtonGroup();
    for (String name : figures.events()) {
      JToggleButton button = new JToggleButton(name, name.equals(figures.event()));
      button.addActionListener(click -> shown.switchTo(name));
      group.add(button);
      events.add(button);
    }
  }

  /** Keeps the selection on its line, or else begins with the hottest. */
  private void listLines() {
    shown.ask(
        figures -> withoutNoise(figures.hottest(OWN_LINES, OTHER_LINES)),
        rows -> {
          if (rows.equals(lines.rows())) {
            return;
          }
          Optional<Spot> was = lines.selected().map(LineFigure::spot);
          lines.setRows(rows);
          IntStream.range(0, rows.size())
              .filter(i -> was.filter(it -> isSameLine(it, rows.get(i).spot())).isPresent())
              .findFirst()
              .ifPresentOrElse(i -> lines.setRowSelectionInterval(i, i), this::selectFirst);
        });
  }

  /** A long tail of own lines would push the libraries' out of sight. */
  private static List<LineFigure> withoutNoise(List<LineFigure> rows) {
    return IntStream.range(0, rows.size())
        .filter(i -> i < LEAST_ROWS || rows.get(i).percent() >= LEAST_PERCENT)
        .mapToObj(rows::get)
        .toList();
  }

  private void selectFirst() {
    if (lines.getRowCount() > 0) {
      lines.changeSelection(0, 0, false, false);
    }
  }

  private static boolean isSameLine(Spot one, Spot other) {
    return one.file().equals(other.file())
        && one.version().equals(other.version())
        && one.recordedLine() == other.recordedLine();
  }

  private void listCalls() {
    callers.setRows(List.of());
    callees.setRows(List.of());
    Optional<LineFigure> line = lines.selected();
    if (line.isPresent()) {
      shown.ask(
          figures -> figures.detailOf(line.get(), CALLS),
          detail -> {
            if (line.equals(lines.selected())) {
              callers.setRows(detail.callers());
              callees.setRows(detail.callees());
            }
          });
    }
  }

  private void save() {
    Path profile = shown.loaded().orElseThrow().choice().profile();
    File target =
        new FileChooserBuilder(ProfileChoice.class)
            .setTitle("Save the profile")
            .setFilesOnly(true)
            .showSaveDialog();
    if (target == null || (target.exists() && !mayReplace(target))) {
      return;
    }
    RequestProcessor.getDefault()
        .execute(
            () -> {
              try {
                Files.copy(profile, target.toPath(), REPLACE_EXISTING);
              } catch (IOException e) {
                shown.fail(e);
              }
            });
  }

  private static boolean mayReplace(File file) {
    NotifyDescriptor question =
        new NotifyDescriptor.Confirmation("Replace " + file + "?", NotifyDescriptor.YES_NO_OPTION);
    return NotifyDescriptor.YES_OPTION.equals(DialogDisplayer.getDefault().notify(question));
  }
}

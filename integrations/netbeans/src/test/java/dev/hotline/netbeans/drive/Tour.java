package dev.hotline.netbeans.drive;

import static dev.hotline.netbeans.drive.Desk.await;
import static dev.hotline.netbeans.drive.Desk.check;
import static dev.hotline.netbeans.drive.Desk.choose;
import static dev.hotline.netbeans.drive.Desk.find;
import static dev.hotline.netbeans.drive.Desk.onEventThread;
import static dev.hotline.netbeans.drive.Desk.press;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.hotline.netbeans.drive.DriverModule.Step;
import java.awt.Color;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.JToolTip;
import javax.swing.ToolTipManager;
import org.netbeans.api.editor.fold.FoldHierarchy;
import org.netbeans.api.editor.fold.FoldUtilities;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectManager;
import org.netbeans.api.project.ProjectUtils;
import org.netbeans.api.project.ui.OpenProjects;
import org.netbeans.modules.progress.spi.Controller;
import org.netbeans.modules.progress.spi.InternalHandle;
import org.netbeans.spi.project.ActionProgress;
import org.netbeans.spi.project.ActionProvider;
import org.openide.filesystems.FileUtil;
import org.openide.util.Lookup;
import org.openide.util.lookup.Lookups;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/**
 * What a user does with the plugin, in two starts of the IDE. Later steps build on earlier ones.
 */
final class Tour {
  private static final String MENU = "Menu/Profile/Hotline";
  private static final String MAIN = "src/main/java/com/acme/Warehouse.java";
  private static final String TEST = "src/test/java/com/acme/WarehouseTest.java";
  private static final String HOT = "bin = nextBin[bin];";
  private static final String AGENT = "hotline:";

  private final Desk desk;
  private final Path work;
  private final Path log;

  Tour(Desk desk, Path work) throws Exception {
    this.desk = desk;
    this.work = work;
    this.log = work.resolve("run.log");
    onEventThread(
        () -> {
          Frame main = WindowManager.getDefault().getMainWindow();
          main.setBounds(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize()));
          ToolTipManager.sharedInstance().setDismissDelay(Integer.MAX_VALUE);
          return main;
        });
  }

  List<Map.Entry<String, Step>> light() {
    List<Map.Entry<String, Step>> steps = new ArrayList<>();
    steps.add(
        entry("install", () -> PluginManager.install(new File(System.getProperty("drive.nbm")))));
    steps.add(entry("maven project", () -> profileProject("maven", "maven")));
    steps.add(entry("maven typing", this::typeAboveTheHotLine));
    steps.add(entry("maven screenshot", () -> screenshot("light")));
    steps.add(entry("maven clicks", this::clickLinesAndCallers));
    steps.add(entry("maven fold", this::fold));
    steps.add(entry("maven outdated", this::editTheHotLine));
    steps.add(entry("maven no main", this::profileAClassWithoutMain));
    steps.add(entry("maven save", this::save));
    steps.add(entry("maven cancel", this::cancelReading));
    steps.add(entry("maven attach", this::attach));
    steps.add(entry("maven broken build", this::profileABrokenBuild));
    steps.add(entry("maven service", this::watchAndStopAService));
    steps.add(entry("maven events", this::switchEvents));
    steps.add(entry("maven integration test", this::profileAnIntegrationTest));
    steps.addAll(restOf("maven"));
    steps.add(entry("gradle project", () -> profileProject("gradle", "gradle")));
    steps.addAll(restOf("gradle"));
    steps.add(entry("ant project", () -> profileProject("ant", "java-j2seproject")));
    steps.addAll(restOf("ant"));
    steps.add(entry("file in no project", this::profileAFileInNoProject));
    return steps;
  }

  private List<Map.Entry<String, Step>> restOf(String tool) {
    return List.of(
        entry(tool + " file", () -> profileFile(tool, MAIN, "Editors/text/x-java/Popup")),
        entry(tool + " test", () -> profileFile(tool, TEST, "Loaders/text/x-java/Actions")),
        entry(tool + " ordinary run", () -> runOrdinarily(tool)));
  }

  List<Map.Entry<String, Step>> dark() {
    return List.of(
        entry("restart", () -> check(PluginManager.isEnabled(), "the plugin is off")),
        entry("open damaged", this::openDamaged),
        entry("open jfr", this::openJfr),
        entry("open profile", () -> openProfile("saved.hotline")),
        entry("dark screenshot", this::screenshotInTheDark));
  }

  private Project project(String tool) throws Exception {
    Project project =
        ProjectManager.getDefault().findProject(FileUtil.toFileObject(work.resolve(tool).toFile()));
    OpenProjects.getDefault().open(new Project[] {project}, false);
    ActionProvider actions = project.getLookup().lookup(ActionProvider.class);
    Lookup context = Lookups.singleton(project);
    await(tool + " to load", () -> actions.isActionEnabled("run", context), it -> it);
    await("the IDE to be idle", Tour::tasks, List::isEmpty);
    return project;
  }

  private OpenEditor editor(String tool) throws Exception {
    return OpenEditor.open(work.resolve(tool).resolve(MAIN));
  }

  private void profileProject(String tool, String type) throws Exception {
    Project project = project(tool);
    String menu = "Projects/org-netbeans-modules-" + type + "/Actions";
    String name = ProjectUtils.getInformation(project).getDisplayName();
    profile(tool, name, () -> choose(menu, "ProfileProject", project));
  }

  private void profileFile(String tool, String file, String menu) throws Exception {
    Path path = work.resolve(tool).resolve(file);
    profile(
        tool,
        path.getFileName().toString(),
        () -> choose(menu, "ProfileFile", OpenEditor.dataOf(path)));
  }

  private void profile(String tool, String name, Step action) throws Exception {
    OpenEditor editor = editor(tool);
    List<String> before = filesOf(tool);
    forgetEarlierRuns();
    action.take();
    awaitTitle(name);
    check(Files.readString(log).contains(AGENT), Files.readString(log));
    awaitFigure(editor);
    check(filesOf(tool).equals(before), filesOf(tool) + " were " + before);
  }

  private void forgetEarlierRuns() throws Exception {
    Files.deleteIfExists(log);
    choose(MENU, "HotLines");
    EventQueue.invokeAndWait(find(AbstractButton.class, "Clear")::doClick);
    await(
        "an empty window",
        Tour::window,
        it -> it.startsWith("No profile") && !it.contains("Failed"));
  }

  private void profileAnIntegrationTest() throws Exception {
    profileFile("maven", TEST.replace("Test.java", "IT.java"), MENU);
    check(Files.readString(log).contains("-Dby=failsafe"), Files.readString(log));
  }

  private void watchAndStopAService() throws Exception {
    forgetEarlierRuns();
    choose(MENU, "ProfileFile", OpenEditor.dataOf(besideMain("Service.java")));
    await("its start", () -> Files.exists(log), it -> it);
    Thread.sleep(7000);
    choose(MENU, "HotLines");
    press("Reload");
    await("early figures", Tour::window, it -> it.matches("(?s)Service.java: CPU.*Recording.*"));
    awaitFigure(editor("maven"));
    desk.screenshot("service");
    List<ProcessHandle> service =
        ProcessHandle.current()
            .descendants()
            .filter(it -> it.info().commandLine().orElse("").contains("/flags -classpath"))
            .filter(it -> !it.info().commandLine().orElse("").contains("exec.args"))
            .toList();

    cancel(
        onEventThread(Tour::tasks).stream()
            .filter(it -> it.startsWith("Run"))
            .findFirst()
            .orElseThrow());

    // The module with which a whole NetBeans ends a build's children is not in this one.
    service.forEach(ProcessHandle::destroy);

    String end = await("its end", Tour::window, it -> !it.contains("Recording"));
    check(!end.contains("lacks the end"), end);
    await("the IDE to be idle", Tour::tasks, List::isEmpty);
    awaitFigure(editor("maven"));
    desk.screenshot("service stopped");
  }

  private void profileAFileInNoProject() throws Exception {
    Path file = work.resolve("loose/Loose.java");
    OpenEditor editor = OpenEditor.open(file);
    forgetEarlierRuns();
    choose(MENU, "ProfileFile", OpenEditor.dataOf(file));
    awaitTitle("Loose.java");
    await(
        "a figure",
        () -> editor.figureAt(editor.lineWith("sum +=")),
        it -> it.contains("division"));
  }

  private Path besideMain(String name) {
    return work.resolve("maven").resolve(MAIN).resolveSibling(name);
  }

  /** With their sizes, and without what any build writes. */
  private List<String> filesOf(String tool) throws Exception {
    Path root = work.resolve(tool);
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile)
          .map(it -> root.relativize(it) + " " + it.toFile().length())
          .filter(it -> it.contains("hotline") || !it.matches("(target|build|\\.gradle|src)/.*"))
          .sorted()
          .toList();
    }
  }

  private static void awaitTitle(String name) throws Exception {
    String title = name + ": CPU time";
    String seen = await(title, Tour::window, it -> it.contains(title) || it.contains("Failed: "));
    check(seen.contains(title), seen);
  }

  /** The title and the notes of the Hot Lines window. */
  private static String window() {
    TopComponent window = WindowManager.getDefault().findTopComponent("HotlineHotLines");
    return Stream.concat(
            Desk.within(window, JLabel.class).map(JLabel::getText),
            Desk.within(window, JTextArea.class).map(JTextArea::getText))
        .collect(joining("\n"));
  }

  /** The chase through memory takes most of the time, on any machine. */
  private static String awaitFigure(OpenEditor editor) throws Exception {
    return await(
        "the hot line's figure",
        () -> editor.figureAt(editor.lineWith(HOT)),
        it -> it.matches("[3-9]\\d\\.\\d% ±.* of CPU time.*Called from Warehouse.main.*"));
  }

  private void typeAboveTheHotLine() throws Exception {
    OpenEditor editor = editor("maven");
    String figure = awaitFigure(editor);
    check(figure.contains("waits for memory"), figure);
    int line = onEventThread(() -> editor.lineWith(HOT));
    int mark = await("a mark", () -> markOf(editor, figure), it -> it >= 0);

    desk.click(onEventThread(() -> editor.endOf(line - 2)));
    await("the focus", editor.pane()::isFocusOwner, it -> it);
    desk.type(
        "\n// these three lines were typed\n// after the run, and the figures\n// moved with their code");

    await("three more lines", editor::lines, it -> it.get(line).endsWith("their code"));
    await(
        "the list to follow",
        () -> rows(table("Hot lines")).get(0),
        it -> it.contains(":" + (line + 3) + "|"));
    check(onEventThread(() -> editor.lineWith(HOT)) == line + 3, "the code has not moved by three");
    check(onEventThread(() -> editor.figureAt(line + 3)).equals(figure), "the figure has changed");
    check(onEventThread(() -> editor.figureAt(line)).isEmpty(), "a comment has a figure");
    await("the mark to follow", () -> markOf(editor, figure), it -> it > mark);
  }

  private static int markOf(OpenEditor editor, String figure) {
    return editor.stripe().indexOf(figure.split(" ")[0] + " waits for memory");
  }

  private void screenshot(String name) throws Exception {
    OpenEditor editor = editor("maven");
    awaitFigure(editor);
    EventQueue.invokeAndWait(
        () ->
            List.copyOf(TopComponent.getRegistry().getOpened()).stream()
                .filter(
                    it ->
                        !WindowManager.getDefault().findMode(it).getName().matches("editor|output"))
                .forEach(TopComponent::close));
    Thread.sleep(1000);
    int line = onEventThread(() -> editor.lineWith(HOT));
    onEventThread(
        () -> {
          int top = editor.middleOf(editor.lineWith("long pick"));
          editor
              .pane()
              .scrollRectToVisible(
                  new Rectangle(0, top - 25, 1, editor.pane().getVisibleRect().height));
          return top;
        });
    Point cell = onEventThread(() -> editor.cellOf(line));
    await("red", () -> desk.colorAt(cell), it -> it.getRed() > 2 * it.getGreen());
    await("the IDE to be idle", Tour::tasks, List::isEmpty);
    desk.screenshot(name + " without tooltip");
    desk.hover(onEventThread(() -> new Point(cell.x + editor.sidebar().getWidth() - 3, cell.y)));
    await("a tooltip", () -> Desk.showing(JToolTip.class).count(), it -> it > 0);
    Thread.sleep(500);
    desk.screenshot(name);
    desk.hover(new Point(1, 1));
  }

  private void screenshotInTheDark() throws Exception {
    screenshot("dark");
    OpenEditor editor = editor("maven");
    Color plain = desk.colorAt(onEventThread(() -> editor.cellOf(editor.lineWith("long pick"))));
    check(plain.equals(editor.pane().getBackground()) && plain.getGreen() < 80, plain);
  }

  private static JTable table(String name) {
    return Desk.named(Desk.showing(JTable.class), name).orElseThrow();
  }

  private static List<String> rows(JTable table) {
    return IntStream.range(0, table.getRowCount())
        .mapToObj(
            row ->
                IntStream.range(0, table.getColumnCount())
                    .mapToObj(column -> table.getValueAt(row, column) + "|")
                    .collect(joining()))
        .toList();
  }

  private static int rowWith(JTable table, String text) {
    List<String> rows = rows(table);
    return IntStream.range(0, rows.size())
        .filter(i -> rows.get(i).contains(text))
        .findFirst()
        .orElse(-1);
  }

  /** Clicks a row, and sees the editor go to the line that it names. */
  private OpenEditor follow(String name, String cell, String file) throws Exception {
    JTable table = find(JTable.class, name);
    int row = await(cell + " in " + name, () -> rowWith(table, cell + ":"), it -> it >= 0);
    String text = onEventThread(() -> rows(table).get(row));
    int line = Integer.parseInt(text.replaceAll(".*:(\\d+)\\|.*", "$1"));
    desk.click(table, row);
    return await(
            text,
            () -> OpenEditor.inFront(file).filter(it -> it.caretLine() == line),
            Optional::isPresent)
        .orElseThrow();
  }

  private void clickLinesAndCallers() throws Exception {
    String all = String.join("", onEventThread(() -> rows(table("Hot lines"))));
    check(all.lastIndexOf("|own|") < all.indexOf("|lib|"), all);

    OpenEditor library = follow("Hot lines", "MurmurHash3.java", "MurmurHash3.java");
    await("a figure", () -> library.figureAt(library.caretLine()), it -> it.contains("CPU time"));
    check(library.isInArchive(), "it is a copy, and not the entry of the project's library");
    desk.screenshot("library");
    OpenEditor own = follow("Hot lines", "Warehouse.java", "Warehouse.java");
    check(onEventThread(() -> own.caretLine() == own.lineWith(HOT)), "not at the hot line");
    follow("Called from", "Warehouse.main", "Warehouse.java");
    check(onEventThread(() -> own.caretLine() == own.lineWith(".pick(order)")), "not at the call");
  }

  private void fold() throws Exception {
    OpenEditor editor = editor("maven");
    FoldHierarchy folds = FoldHierarchy.get(editor.pane());
    int head = onEventThread(() -> editor.lineWith("long pick"));
    // The IDE finds the folds, and lays them out, in its own time.
    await(
        "a fold",
        () -> {
          FoldUtilities.collapseAll(folds);
          return editor.middleOf(head) == editor.middleOf(head + 2);
        },
        folded -> folded);
    String figure =
        onEventThread(
            () -> editor.figureAt(head) + editor.figureAt(editor.lineWith("Warehouse() {")));
    EventQueue.invokeAndWait(() -> FoldUtilities.expandAll(folds));
    check(figure.isEmpty(), "a fold has the figure " + figure);
    awaitFigure(editor);
  }

  private void editTheHotLine() throws Exception {
    OpenEditor editor = editor("maven");
    int line = onEventThread(() -> editor.lineWith(HOT));
    int at = onEventThread(() -> editor.startOf(line + 1) - 2);
    editor.pane().getDocument().insertString(at, " + 1", null);
    await("an outdated figure", () -> editor.figureAt(line), it -> it.contains("outdated"));
    desk.screenshot("outdated");
    editor.pane().getDocument().remove(at, " + 1".length());
    await("its return", () -> editor.figureAt(line), it -> it.contains("waits for memory"));
  }

  private void profileAClassWithoutMain() throws Exception {
    choose(MENU, "ProfileFile", OpenEditor.dataOf(besideMain("RunLog.java")));
    await("a refusal", Tour::window, it -> it.contains("neither run nor test RunLog.java"));
    awaitFigure(editor("maven"));
    press("Reload");
    await("the refusal to go", Tour::window, it -> !it.contains("Failed"));
  }

  private void profileABrokenBuild() throws Exception {
    Path broken = Files.writeString(besideMain("Broken.java"), "class Broken {");
    try {
      choose(MENU, "ProfileCurrentProject");
      await("a message", Tour::window, it -> it.contains("Failed: no JVM was recorded"));
      awaitFigure(editor("maven"));
    } finally {
      Files.delete(broken);
    }
  }

  private static void pick(Path file) throws Exception {
    JFileChooser chooser =
        await("a chooser", () -> Desk.showing(JFileChooser.class).findFirst(), Optional::isPresent)
            .orElseThrow();
    EventQueue.invokeLater(
        () -> {
          chooser.setSelectedFile(file.toFile());
          chooser.approveSelection();
        });
  }

  private void save() throws Exception {
    press("Save As...");
    pick(work.resolve("saved.hotline"));
    await("the file", () -> work.resolve("saved.hotline").toFile().length(), it -> it > 0);
  }

  private static List<String> tasks() {
    return handles().map(InternalHandle::getDisplayName).toList();
  }

  private static Stream<InternalHandle> handles() {
    return Stream.of(Controller.getDefault().getModel().getHandles());
  }

  private static void cancel(String task) throws Exception {
    await(task, Tour::tasks, it -> it.contains(task));
    EventQueue.invokeAndWait(
        () ->
            handles()
                .filter(it -> it.getDisplayName().equals(task))
                .forEach(InternalHandle::requestCancel));
    await("its end", Tour::tasks, it -> !it.contains(task));
  }

  private void cancelReading() throws Exception {
    Path many = Files.createDirectory(work.resolve("many"));
    for (int i = 0; i < 2000; i++) {
      Files.copy(work.resolve("saved.hotline"), many.resolve(i + ".hotline"));
    }
    String before = onEventThread(Tour::window);
    choose(MENU, "OpenProfile");
    pick(many);
    cancel("Hotline: reading many");
    Thread.sleep(500);
    check(onEventThread(Tour::window).equals(before), onEventThread(Tour::window));
  }

  private ProcessBuilder warehouse(String... flags) {
    List<String> words = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    words.addAll(List.of(flags));
    words.addAll(
        List.of("-Drun.log=run.log", "-cp", "maven/target/classes:lib/*", "com.acme.Warehouse"));
    return new ProcessBuilder(words).directory(work.toFile()).inheritIO();
  }

  private void attach() throws Exception {
    Files.deleteIfExists(log);
    Process jvm =
        warehouse("-Dorders=2000000", "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints")
            .start();
    try {
      await("its start", () -> Files.exists(log), it -> it);
      choose(MENU, "Attach");
      JTable jvms = find(JTable.class, "Running JVMs");
      int row = onEventThread(() -> rowWith(jvms, jvm.pid() + "|com.acme.Warehouse|"));
      check(row >= 0, onEventThread(() -> rows(jvms)));
      EventQueue.invokeAndWait(() -> jvms.setRowSelectionInterval(row, row));
      press("Recompile hot code for exact lines (slows it for a while)");
      desk.screenshot("attach");
      press("OK");
      Thread.sleep(15_000);
      cancel("Hotline: recording for 30s");
      awaitTitle("Process " + jvm.pid() + ", com.acme.Warehouse");
      awaitFigure(editor("maven"));
      check(jvm.isAlive(), "the program has ended");
    } finally {
      jvm.destroyForcibly();
    }
  }

  private void runOrdinarily(String tool) throws Exception {
    Project project = project(tool);
    CompletableFuture<Boolean> end = new CompletableFuture<>();
    ActionProgress progress =
        new ActionProgress() {
          @Override
          protected void started() {
            // Only its end matters.
          }

          @Override
          public void finished(boolean success) {
            end.complete(success);
          }
        };
    Files.deleteIfExists(log);
    ActionProvider actions = project.getLookup().lookup(ActionProvider.class);
    EventQueue.invokeLater(() -> actions.invokeAction("run", Lookups.fixed(project, progress)));
    check(end.get(3, TimeUnit.MINUTES), "the run has failed");
    check(!Files.readString(log).contains(AGENT), Files.readString(log));
  }

  private void openProfile(String name) throws Exception {
    project("maven");
    OpenEditor editor = editor("maven");
    choose(MENU, "OpenProfile");
    pick(work.resolve(name));
    await(name, Tour::window, it -> it.contains(name + ": CPU time"));
    awaitFigure(editor);
  }

  /** The Flight Recorder samples allocation beside CPU time. */
  private void switchEvents() throws Exception {
    String flag =
        "-XX:StartFlightRecording:jdk.ObjectAllocationOutsideTLAB#enabled=true,filename=events.jfr";
    check(warehouse(flag).start().waitFor() == 0, "the recording has failed");
    choose(MENU, "OpenProfile");
    pick(work.resolve("events.jfr"));
    await("CPU time", Tour::window, it -> it.contains("events.jfr: CPU time"));
    for (Map.Entry<String, String> event :
        List.of(entry("alloc", "bytes allocated"), entry("cpu", "CPU time"))) {
      press(event.getKey());
      await(event.getKey(), Tour::window, it -> it.contains("events.jfr: " + event.getValue()));
    }
  }

  private void openDamaged() throws Exception {
    choose(MENU, "OpenProfile");
    pick(Files.writeString(work.resolve("damaged.hotline"), "no profile"));
    await("a message", Tour::window, it -> it.matches("(?s).*Failed: .*damaged.hotline.*"));
  }

  /** Its name would be markup in a label. */
  private void openJfr() throws Exception {
    String name = "<html><h1>flight.jfr";
    int exit =
        warehouse(
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+DebugNonSafepoints",
                "-XX:StartFlightRecording:settings=profile,filename=flight.jfr")
            .start()
            .waitFor();
    check(exit == 0, "the recording has failed");
    Files.move(work.resolve("flight.jfr"), work.resolve(name));
    project("maven");
    OpenEditor editor = editor("maven");
    choose(MENU, "OpenProfile");
    pick(work.resolve(name));
    JLabel title =
        await(
                name,
                () ->
                    Desk.showing(JLabel.class)
                        .filter(it -> (name + ": CPU time").equals(it.getText()))
                        .findFirst(),
                Optional::isPresent)
            .orElseThrow();
    check(title.getClientProperty("html") == null, "the name is taken for HTML");
    await("a sidebar", () -> editor.sidebar().getWidth(), it -> it > 0);
    press("Clear");
    await("no sidebar", () -> editor.sidebar().getWidth(), it -> it == 0);
    check(onEventThread(editor::stripe).stream().noneMatch(it -> it.contains("%")), "marks remain");
  }
}

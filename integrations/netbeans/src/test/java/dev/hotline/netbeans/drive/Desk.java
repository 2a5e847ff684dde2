package dev.hotline.netbeans.drive;

import java.awt.AWTException;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.ActionEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.Action;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import org.openide.filesystems.FileUtil;
import org.openide.util.ContextAwareAction;
import org.openide.util.Utilities;
import org.openide.util.lookup.Lookups;

/** The screen, the keyboard and the mouse. */
final class Desk {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("drive.patience", 180));

  private final Robot robot = new Robot();
  private final Path pictures;

  Desk(Path pictures) throws AWTException {
    this.pictures = pictures;
    robot.setAutoDelay(15);
  }

  static void check(boolean holds, Object otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }

  static <T> T onEventThread(Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    EventQueue.invokeLater(task);
    return task.get();
  }

  /** Looks again and again, on the event thread, until it sees what is wanted. */
  static <T> T await(String what, Callable<T> look, Predicate<T> wanted) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (T seen = onEventThread(look); ; seen = onEventThread(look)) {
      if (wanted.test(seen)) {
        return seen;
      }
      check(System.nanoTime() < deadline, "waited for " + what + ", and saw " + seen);
      Thread.sleep(100);
    }
  }

  static <T> Stream<T> showing(Class<T> type) {
    return Stream.of(Window.getWindows()).flatMap(window -> within(window, type));
  }

  static <T> Stream<T> within(Component root, Class<T> type) {
    Component[] children = root instanceof Container it ? it.getComponents() : new Component[0];
    return Stream.concat(
        Stream.of(root).filter(Component::isShowing).filter(type::isInstance).map(type::cast),
        Stream.of(children).flatMap(child -> within(child, type)));
  }

  /** By what a screen reader calls it. */
  static <T extends Component> Optional<T> named(Stream<T> components, String name) {
    return components
        .filter(it -> it.getAccessibleContext() != null)
        .filter(it -> name.equals(it.getAccessibleContext().getAccessibleName()))
        .findFirst();
  }

  static <T extends Component> T find(Class<T> type, String name) throws Exception {
    return await(name, () -> named(showing(type), name), Optional::isPresent).orElseThrow();
  }

  /** Chooses the item that a menu has for this action, as if these things were selected. */
  static void choose(String menu, String action, Object... selection) throws Exception {
    Action item =
        FileUtil.getConfigObject(
            menu + "/dev-hotline-netbeans-" + action + ".shadow", Action.class);
    check(item != null && Utilities.actionsForPath(menu).contains(item), menu + " lacks " + action);
    Action bound =
        selection.length == 0
            ? item
            : onEventThread(
                () ->
                    ((ContextAwareAction) item)
                        .createContextAwareInstance(Lookups.fixed(selection)));
    check(onEventThread(bound::isEnabled), action + " is disabled");
    EventQueue.invokeLater(() -> bound.actionPerformed(new ActionEvent(item, 0, "")));
  }

  static void press(String button) throws Exception {
    AbstractButton found = find(AbstractButton.class, button);
    await(button + " to be enabled", found::isEnabled, it -> it);
    EventQueue.invokeLater(found::doClick);
  }

  static Point onScreen(Component component, Point point) {
    Point moved = new Point(point);
    SwingUtilities.convertPointToScreen(moved, component);
    return moved;
  }

  void hover(Point point) {
    robot.mouseMove(point.x - 1, point.y);
    robot.mouseMove(point.x, point.y);
  }

  void click(Point point) {
    hover(point);
    robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
    robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
  }

  void click(JTable table, int row) throws Exception {
    click(
        onEventThread(
            () -> {
              Rectangle cell = table.getCellRect(row, 1, true);
              table.scrollRectToVisible(cell);
              return onScreen(table, new Point(cell.x + 5, (int) cell.getCenterY()));
            }));
  }

  /** Takes only what needs no shift key. */
  void type(String text) {
    text.chars().map(KeyEvent::getExtendedKeyCodeForChar).forEach(this::hit);
  }

  void hit(int key) {
    robot.keyPress(key);
    robot.keyRelease(key);
  }

  Color colorAt(Point point) {
    return robot.getPixelColor(point.x, point.y);
  }

  void screenshot(String name) throws IOException {
    Rectangle screen = new Rectangle(Toolkit.getDefaultToolkit().getScreenSize());
    ImageIO.write(
        robot.createScreenCapture(screen), "png", pictures.resolve(name + ".png").toFile());
  }

  void closeDialogs() {
    EventQueue.invokeLater(() -> showing(Dialog.class).forEach(Dialog::dispose));
  }
}

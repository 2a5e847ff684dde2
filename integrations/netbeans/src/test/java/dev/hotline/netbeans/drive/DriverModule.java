package dev.hotline.netbeans.drive;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openide.LifecycleManager;
import org.openide.filesystems.FileUtil;
import org.openide.loaders.DataObject;
import org.openide.modules.ModuleInstall;
import org.openide.windows.WindowManager;

/** Takes the steps of one start, writes down how each went, and ends the IDE. */
public final class DriverModule extends ModuleInstall {
  interface Step {
    void take() throws Exception;
  }

  @Override
  public void restored() {
    WindowManager.getDefault().invokeWhenUIReady(() -> new Thread(this::drive, "driver").start());
  }

  private void drive() {
    Path work = Path.of(System.getProperty("drive.work"));
    String theme = System.getProperty("drive.theme");
    try {
      Desk desk = new Desk(work);
      Tour tour = new Tour(desk, work);
      List<String> results = new ArrayList<>();
      for (Map.Entry<String, Step> step : theme.equals("dark") ? tour.dark() : tour.light()) {
        if (step.getKey().matches(System.getProperty("drive.only"))) {
          results.add(take(step.getKey(), step.getValue(), desk));
          Files.write(work.resolve(theme + ".results"), results);
        }
      }
      // As choosing a dark look and feel does, for the next start.
      FileUtil.getConfigFile("Editors").setAttribute("currentFontColorProfile", "FlatLaf Dark");
      Files.createFile(work.resolve(theme + ".done"));
    } catch (Exception e) {
      e.printStackTrace();
    } finally {
      // Or it would ask about the unsaved edits.
      Stream.of(DataObject.getRegistry().getModified()).forEach(it -> it.setModified(false));
      LifecycleManager.getDefault().exit();
    }
  }

  private static String take(String name, Step step, Desk desk) throws Exception {
    try {
      step.take();
      return "ok: " + name;
    } catch (Exception | AssertionError e) {
      e.printStackTrace();
      desk.screenshot("failed " + name);
      desk.closeDialogs();
      return "FAILED: " + name + ": " + e.toString().replace('\n', ' ');
    }
  }
}

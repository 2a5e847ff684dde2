package dev.hotline.netbeans.record;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.io.IOException;
import java.util.Optional;
import org.netbeans.api.project.Project;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.loaders.DataObject;

/** Profile Lines, in each menu that has Run or Run File. */
public final class ProfileLinesActions {
  static final String MENU = "Menu/Profile/Hotline";

  private ProfileLinesActions() {}

  /** For the project that was clicked. */
  @ActionID(category = "Profile", id = "dev.hotline.netbeans.ProfileProject")
  @ActionRegistration(displayName = "Profile Lines")
  @ActionReferences({
    @ActionReference(path = "Projects/org-netbeans-modules-maven/Actions", position = 1053),
    @ActionReference(path = "Projects/org-netbeans-modules-gradle/Actions", position = 1153),
    @ActionReference(
        path = "Projects/org-netbeans-modules-java-j2seproject/Actions",
        position = 1053),
    @ActionReference(
        path = "Projects/org-netbeans-modules-java-j2semodule/Actions",
        position = 1053)
  })
  public static final class OnProject implements ActionListener {
    private final Project project;

    public OnProject(Project project) {
      this.project = project;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      ProfiledRun.start(() -> RunTarget.of(project));
    }
  }

  /** For the project that the user is working in. */
  @ActionID(category = "Profile", id = "dev.hotline.netbeans.ProfileCurrentProject")
  @ActionRegistration(displayName = "Profile Lines of Project")
  @ActionReference(path = MENU, position = 100)
  public static final class OnCurrentProject implements ActionListener {
    @Override
    public void actionPerformed(ActionEvent event) {
      Optional<Project> project = CurrentProject.find();
      ProfiledRun.start(
          () -> RunTarget.of(project.orElseThrow(() -> new IOException("select a project first"))));
    }
  }

  /** For a main class or a test. */
  @ActionID(category = "Profile", id = "dev.hotline.netbeans.ProfileFile")
  @ActionRegistration(
      displayName = "Profile Lines of File",
      menuText = "Profile Lines of File",
      popupText = "Profile Lines")
  @ActionReferences({
    @ActionReference(path = MENU, position = 200),
    @ActionReference(path = "Loaders/text/x-java/Actions", position = 1253),
    @ActionReference(path = "Editors/text/x-java/Popup", position = 1793)
  })
  public static final class OnFile implements ActionListener {
    private final DataObject file;

    public OnFile(DataObject file) {
      this.file = file;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      ProfiledRun.start(() -> RunTarget.of(file));
    }
  }
}

package dev.hotline.netbeans.record;

import dev.hotline.netbeans.view.ProfileChoice;
import dev.hotline.netbeans.view.ShownProfile;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.io.File;
import java.util.Optional;
import org.netbeans.api.project.FileOwnerQuery;
import org.netbeans.api.project.Project;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.openide.filesystems.FileChooserBuilder;

/** Shows whatever {@code hotline report} reads, which is told by its content and not its name. */
@ActionID(category = "Profile", id = "dev.hotline.netbeans.OpenProfile")
@ActionRegistration(displayName = "Open Profile...")
@ActionReference(path = ProfileLinesActions.MENU, position = 400)
public final class OpenProfileAction implements ActionListener {
  @Override
  public void actionPerformed(ActionEvent event) {
    Optional<Project> current = CurrentProject.find();
    File file =
        new FileChooserBuilder(ProfileChoice.class)
            .setTitle("Open a Hotline profile, a JFR recording, a pprof or a folder of them")
            .showOpenDialog();
    if (file != null) {
      Background.run(
          () -> {
            Optional<Project> project =
                Optional.ofNullable(FileOwnerQuery.getOwner(file.toURI())).or(() -> current);
            ShownProfile.get().show(ProfileChoice.of(file.getName(), file.toPath(), project));
          });
    }
  }
}

package dev.hotline.netbeans.record;

import java.util.Optional;
import org.netbeans.api.project.FileOwnerQuery;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ui.OpenProjects;
import org.openide.filesystems.FileObject;
import org.openide.util.Lookup;
import org.openide.util.Utilities;

/** The project that Run would take: the main one, the selected one, or the only one. */
final class CurrentProject {
  private CurrentProject() {}

  static Optional<Project> find() {
    Lookup selected = Utilities.actionsGlobalContext();
    Project[] open = OpenProjects.getDefault().getOpenProjects();
    return Optional.ofNullable(OpenProjects.getDefault().getMainProject())
        .or(() -> Optional.ofNullable(selected.lookup(Project.class)))
        .or(
            () ->
                Optional.ofNullable(selected.lookup(FileObject.class))
                    .map(FileOwnerQuery::getOwner))
        .or(() -> open.length == 1 ? Optional.of(open[0]) : Optional.empty());
  }
}

package dev.hotline.netbeans.record;

import static org.netbeans.spi.project.ActionProvider.COMMAND_RUN;
import static org.netbeans.spi.project.ActionProvider.COMMAND_RUN_SINGLE;
import static org.netbeans.spi.project.ActionProvider.COMMAND_TEST_SINGLE;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.netbeans.api.java.classpath.ClassPath;
import org.netbeans.api.java.queries.UnitTestForSourceQuery;
import org.netbeans.api.project.FileOwnerQuery;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectUtils;
import org.netbeans.spi.project.ActionProvider;
import org.openide.filesystems.FileObject;
import org.openide.loaders.DataObject;
import org.openide.util.Lookup;
import org.openide.util.lookup.Lookups;

/** What Run, Run File or Test File would start. */
record RunTarget(
    String name,
    Optional<Project> project,
    ActionProvider actions,
    String command,
    Lookup context) {

  static RunTarget of(Project project) throws IOException {
    String name = ProjectUtils.getInformation(project).getDisplayName();
    return find(name, Optional.of(project), List.of(COMMAND_RUN), Lookups.singleton(project))
        .orElseThrow(
            () ->
                new IOException(
                    "NetBeans cannot run "
                        + name
                        + "; choose Profile Lines on a main class or a test"));
  }

  static RunTarget of(DataObject data) throws IOException {
    FileObject file = data.getPrimaryFile();
    return find(
            file.getNameExt(),
            Optional.ofNullable(FileOwnerQuery.getOwner(file)),
            isAmongTests(file)
                ? List.of(COMMAND_RUN_SINGLE, COMMAND_TEST_SINGLE)
                : List.of(COMMAND_RUN_SINGLE),
            Lookups.fixed(data, file))
        .orElseThrow(
            () ->
                new IOException(
                    "NetBeans can neither run nor test "
                        + file.getNameExt()
                        + "; choose a main class or a test, and resolve any problems of its project"));
  }

  private static Optional<RunTarget> find(
      String name, Optional<Project> project, List<String> commands, Lookup context) {
    // The IDE itself runs a file that is in no project.
    Collection<? extends ActionProvider> providers =
        project.map(Project::getLookup).orElse(Lookup.getDefault()).lookupAll(ActionProvider.class);
    return commands.stream()
        .flatMap(it -> providers.stream().map(by -> new RunTarget(name, project, by, it, context)))
        .filter(it -> it.supports(it.command) && it.actions.isActionEnabled(it.command, context))
        .findFirst();
  }

  private static boolean isAmongTests(FileObject file) {
    ClassPath sources = ClassPath.getClassPath(file, ClassPath.SOURCE);
    FileObject root = sources == null ? null : sources.findOwnerRoot(file);
    return root != null && UnitTestForSourceQuery.findSources(root).length > 0;
  }

  boolean supports(String action) {
    return List.of(actions.getSupportedActions()).contains(action);
  }

  boolean isTest() {
    return command.equals(COMMAND_TEST_SINGLE);
  }

  String testClass() {
    FileObject file = context.lookup(FileObject.class);
    return ClassPath.getClassPath(file, ClassPath.SOURCE).getResourceName(file, '.', false);
  }
}

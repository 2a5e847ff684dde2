package dev.hotline.netbeans.record;

import dev.hotline.netbeans.view.ProfileChoice;
import dev.hotline.netbeans.view.ShownProfile;
import java.awt.EventQueue;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.netbeans.api.extexecution.base.ExplicitProcessParameters;
import org.netbeans.spi.project.ActionProgress;
import org.openide.util.Lookup;
import org.openide.util.lookup.Lookups;
import org.openide.util.lookup.ProxyLookup;
import org.openide.xml.XMLUtil;

/**
 * Runs one of a project's own actions with one more argument for its JVM, and shows the profile
 * when that has ended. The argument belongs to this one call, and is stored in no setting.
 */
final class ProfiledRun extends ActionProgress {
  private static final String MAVEN_TEST = "hotline.test.single";
  private static final String MAVEN_INTEGRATION_TEST = "hotline.integration-test.single";
  private static final String NOTHING_RECORDED =
      "no JVM was recorded, and the Output window may say why; the build has to succeed, and to"
          + " start the program in a JVM of its own, of JDK 11 or later";
  private static final int PATIENCE_SECONDS = 10;

  private final RunTarget target;
  private final RunFolder folder;
  private final ProfileChoice choice;
  private final AtomicBoolean ended = new AtomicBoolean();
  private volatile long emptySize;

  /** Finds out what to run, which can take a while. */
  interface Finder {
    RunTarget find() throws IOException;
  }

  private ProfiledRun(RunTarget target, RunFolder folder) {
    this.target = target;
    this.folder = folder;
    this.choice = ProfileChoice.of(target.name(), folder.profile(), target.project());
  }

  static void start(Finder finder) {
    Background.run(() -> new ProfiledRun(finder.find(), RunFolder.create()).run());
  }

  private void run() throws IOException {
    String profile = folder.profile().toString();
    folder.arm(new BundledHotline("agent-path", "--flags-for", profile).await().out());
    emptySize = Files.size(folder.profile());
    ShownProfile.get().expect(choice);
    try {
      launch();
    } catch (IOException | RuntimeException e) {
      ShownProfile.get().stopExpecting(choice);
      folder.disarm();
      throw e;
    }
  }

  private void launch() throws IOException {
    if (GradleAction.suits(target)) {
      GradleAction.start(target, folder, this::finished);
    } else if (target.isTest() && target.supports(MAVEN_TEST)) {
      // Maven's action to test takes no parameters. The one to profile a test does, but also gets
      // the agent of NetBeans's own profiler, once that has been used.
      String name = target.testClass();
      String flag = XMLUtil.toElementContent('"' + folder.jvmArgument() + '"');
      invoke(
          name.matches(".*IT(Case)?") ? MAVEN_INTEGRATION_TEST : MAVEN_TEST,
          Map.of("packageClassName", name, "hotlineFlag", flag));
    } else {
      invoke(
          target.command(),
          ExplicitProcessParameters.builder()
              .launcherArgs(List.of(folder.jvmArgument()))
              .replaceLauncherArgs(false)
              .build());
    }
  }

  private void invoke(String command, Object parameters) {
    Lookup context = new ProxyLookup(Lookups.fixed(this, parameters), target.context());
    EventQueue.invokeLater(
        () ->
            AntArgument.during(
                folder.jvmArgument(), () -> target.actions().invokeAction(command, context)));
  }

  @Override
  protected void started() {
    // Not every kind of project says so, and Reload has to work for those too.
  }

  @Override
  public void finished(boolean success) {
    if (!ended.getAndSet(true)) {
      Background.run(
          () -> {
            folder.disarm();
            awaitJvms();
            ShownProfile.get().stopExpecting(choice);
            if (Files.size(folder.profile()) == emptySize) {
              throw new IOException(NOTHING_RECORDED);
            }
            ShownProfile.get().show(choice);
          });
    }
  }

  /** A build that was stopped ends before its JVM has written the last samples. */
  private void awaitJvms() {
    ProcessHandle.allProcesses()
        .filter(this::isRecording)
        .map(it -> it.onExit().completeOnTimeout(it, PATIENCE_SECONDS, TimeUnit.SECONDS))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private boolean isRecording(ProcessHandle process) {
    try {
      return process.info().commandLine().orElse("").contains(folder.jvmArgument());
    } catch (RuntimeException e) {
      return false; // On macOS, it is starting or exiting (JDK-8276651).
    }
  }
}

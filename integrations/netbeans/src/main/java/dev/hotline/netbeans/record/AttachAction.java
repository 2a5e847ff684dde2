package dev.hotline.netbeans.record;

import dev.hotline.netbeans.view.PlainTable;
import dev.hotline.netbeans.view.PlainTable.Column;
import dev.hotline.netbeans.view.ProfileChoice;
import dev.hotline.netbeans.view.ShownProfile;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.FlowLayout;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;
import org.netbeans.api.progress.ProgressHandle;
import org.netbeans.api.project.Project;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;

/** Lists the running JVMs, and records the one that the user picks. */
@ActionID(category = "Profile", id = "dev.hotline.netbeans.Attach")
@ActionRegistration(displayName = "Attach...")
@ActionReference(path = ProfileLinesActions.MENU, position = 300)
public final class AttachAction implements ActionListener {
  private static final int GAP = 12;

  @Override
  public void actionPerformed(ActionEvent event) {
    Optional<Project> project = CurrentProject.find();
    Background.run(
        () -> {
          BundledHotline.Printed ps = new BundledHotline("ps").await();
          EventQueue.invokeLater(() -> choose(ListedJvm.parse(ps.out()), ps.messages(), project));
        });
  }

  private static void choose(List<ListedJvm> jvms, String remark, Optional<Project> project) {
    long ide = ProcessHandle.current().pid();
    PlainTable<ListedJvm> table =
        new PlainTable<>(
            "Running JVMs",
            List.of(
                Column.figure("PID", it -> Long.toString(it.pid())),
                Column.wide("Name", it -> it.name() + (it.pid() == ide ? " (this IDE)" : "")),
                Column.brief("Java", ListedJvm::java),
                Column.brief("User", ListedJvm::user)));
    table.setRows(jvms);
    JSpinner seconds = new JSpinner(new SpinnerNumberModel(30, 1, 86_400, 5));
    JCheckBox recompile =
        new JCheckBox("Recompile hot code for exact lines (slows it for a while)");
    DialogDescriptor dialog =
        new DialogDescriptor(form(table, seconds, recompile, remark), "Attach Hotline");
    dialog.setValid(false);
    table.onSelection(() -> dialog.setValid(table.selected().isPresent()));
    if (DialogDescriptor.OK_OPTION.equals(DialogDisplayer.getDefault().notify(dialog))) {
      String duration = seconds.getValue() + "s";
      boolean exact = recompile.isSelected();
      table
          .selected()
          .ifPresent(jvm -> Background.run(() -> record(jvm, duration, exact, project)));
    }
  }

  private static JPanel form(
      PlainTable<ListedJvm> table, JSpinner seconds, JCheckBox recompile, String remark) {
    JLabel label = new JLabel("Seconds to record:");
    label.setLabelFor(seconds);
    JPanel options = new JPanel(new FlowLayout(FlowLayout.LEADING));
    List.of(label, seconds, recompile).forEach(options::add);
    JScrollPane list = new JScrollPane(table);
    list.setPreferredSize(new Dimension(720, 220));
    JPanel form = new JPanel(new BorderLayout(0, GAP));
    form.setBorder(BorderFactory.createEmptyBorder(GAP, GAP, 0, GAP));
    form.add(PlainTable.label(remark), BorderLayout.NORTH);
    form.add(list, BorderLayout.CENTER);
    form.add(options, BorderLayout.SOUTH);
    return form;
  }

  /** Cancelling stops early, and keeps what was recorded. */
  private static void record(
      ListedJvm jvm, String duration, boolean recompile, Optional<Project> project)
      throws IOException {
    RunFolder folder = RunFolder.create();
    String name = "Process " + jvm.pid() + ", " + jvm.name();
    String profile = folder.profile().toString();
    List<String> words = new ArrayList<>(List.of("attach", Long.toString(jvm.pid())));
    words.addAll(List.of("--duration", duration, "--format", "none", "-o", profile));
    if (recompile) {
      words.add("--recompile");
    }
    BundledHotline attach = new BundledHotline(words.toArray(String[]::new));
    ProgressHandle progress =
        ProgressHandle.createHandle("Hotline: recording for " + duration, attach::interrupt);
    progress.start();
    try {
      attach.await();
    } finally {
      progress.finish();
    }
    ShownProfile.get().show(ProfileChoice.of(name, folder.profile(), project));
  }
}

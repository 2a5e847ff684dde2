package dev.hotline.cli.ide;

import java.io.IOException;
import java.util.List;

/**
 * Targets in {@code build.xml}. They call the project's own {@code run} with the agent added, so
 * that its platform, modules, arguments and working directory all apply.
 */
final class NetBeansAnt {
  static final String FILE = "build.xml";

  private static final String GENERATED = "nbproject/build-impl.xml";

  // In the agent's options, a comma and a percent sign are written twice.
  private static final String BEFORE =
      """
        <exec executable="%1$s" outputproperty="hotline.agent" logerror="true" failonerror="true">
          <arg line="%2$s"/>
        </exec>
        <loadresource property="hotline.output" encoding="UTF-8">
          <string value="${basedir}/profile.hotline" encoding="UTF-8"/>
          <filterchain>
            <replacestring from="%%" to="%%%%"/>
            <replacestring from="," to=",,"/>
          </filterchain>
        </loadresource>
      """;

  private static final String THROUGH_PROPERTY =
      """
        <antcall target="run" inheritall="false">
          <param name="run.jvmargs" value='${run.jvmargs} %s "%s"'/>
        </antcall>
      """;

  // A run that starts no <java> must not have the earlier profile listed as its own.
  private static final String THROUGH_PRESET =
      """
        <move file="profile.hotline" tofile="profile.hotline.old" overwrite="true" failonerror="false" quiet="true"/>
        <presetdef name="java">
          <java fork="true">
            <jvmarg line="%s"/>
            <jvmarg value="%s"/>
          </java>
        </presetdef>
        <antcall target="run"/>
      """;

  private static final String HOTLINE =
      """
        <exec executable="%s" dir="${basedir}" failonerror="true">
          <arg line="%s"/>
        </exec>
      """;

  private NetBeansAnt() {}

  static String configure(ProjectFiles project, Launcher launcher) throws IOException {
    Xml file = Xml.open(project, FILE, "<project/>");
    XmlElement build = file.root();
    boolean generated = build.at("import").anyMatch(e -> e.attribute("file").endsWith(GENERATED));
    if (build.at("import").findAny().isEmpty()
        && build.at("target").noneMatch(target -> target.attribute("name").equals("run"))) {
      project.warn(
          "build.xml has no target named run; add one that starts the program with <java>");
    }
    String java = launcher.java();
    String profile =
        Xml.fill(BEFORE, java, Launcher.line(launcher.arguments("agent-path")))
            + Xml.fill(
                generated ? THROUGH_PROPERTY : THROUGH_PRESET,
                "-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints",
                "-javaagent:${hotline.agent}=output=${hotline.output}")
            + Xml.fill(
                HOTLINE, java, Launcher.line(launcher.arguments("report", "--format", "quickfix")));
    String annotate = Xml.fill(HOTLINE, java, Launcher.line(launcher.annotate()));
    List<String> targets =
        List.of(
            target("profile", generated ? " depends=\"init\"" : "", Launcher.PROFILE, profile),
            target("annotate", "", Launcher.ANNOTATE, annotate));
    file.merge(project, targets, target -> target.attribute("name"), launcher);
    return "in NetBeans's Files window, right-click build.xml and choose Run Target > hotline-profile";
  }

  private static String target(String name, String depends, String title, String tasks) {
    return "<target name=\"hotline-%s\"%s description=\"Hotline: %s\">\n%s</target>"
        .formatted(name, depends, title, tasks);
  }
}

package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.w3c.dom.Node;

/** Runs the actions with the real Maven and Ant. NetBeans itself is not started. */
class NetBeansIT {
  private static final String BUILD =
      """
      <target name="init"><property file="nbproject/project.properties"/></target>
      <target name="run" depends="init">
        <mkdir dir="build/classes"/>
        <javac srcdir="src" destdir="build/classes" debug="true" includeantruntime="false"/>
        <java classname="com.acme.Shop" classpath="build/classes" dir="src" %s</java>
      </target>
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void mavenActionsListTheHotLineAndAnnotateIt() throws Exception {
    SampleProject shop = SampleProject.withMaven(box);
    shop.write(
        "nbactions.xml",
        """
        <actions><action><actionName>run</actionName>
          <properties><exec.appArgs>"two words"</exec.appArgs></properties>
        </action></actions>
        """);
    assertThat(IdeFiles.generate(box, "netbeans", shop).err()).doesNotContain("warning");

    String output = runAction(shop, "profile", Map.of());
    assertThat(output).contains("sold [two words]");
    assertThat(output.lines().filter(line -> line.startsWith("\tat ")))
        .startsWith(SampleProject.HOT_FRAME);
    runAction(shop, "annotate", Map.of());
    shop.assertAnnotated();
  }

  @Test
  void mavenActionProfilesTheSelectedFile() throws Exception {
    SampleProject shop = SampleProject.withMaven(box);
    shop.write(
        "src/main/java/Sale.java",
        "class Sale { public static void main(String[] a) { com.acme.Shop.main(\"sale\".split(\",\")); } }");
    IdeFiles.generate(box, "netbeans", shop);
    String output =
        runAction(
            shop,
            "profile-file",
            Map.of("${packageClassName}", "Sale", "${classPathScope}", "runtime"));

    assertThat(output).contains("sold [sale]");
    assertThat(output.lines()).contains(SampleProject.HOT_FRAME);
  }

  /** NetBeans fills in its own variables, and turns double quotes into single ones. */
  private String runAction(SampleProject shop, String name, Map<String, String> variables)
      throws Exception {
    Path file = shop.path("nbactions.xml");
    String action = "//action[actionName='CUSTOM-hotline-" + name + "']";
    List<String> command = new ArrayList<>(List.of("mvn", "--batch-mode"));
    for (Node property : IdeFiles.nodes(file, action + "/properties/*")) {
      String value = IdeFiles.expand(property.getTextContent(), variables).replace('"', '\'');
      command.add("-D" + property.getNodeName() + "=" + value);
    }
    IdeFiles.nodes(file, action + "/goals/goal").forEach(g -> command.add(g.getTextContent()));
    Result result = BuildTools.in(box, shop.root(), command);
    return result.out() + result.err();
  }

  @Test
  void antTargetsKeepTheProjectsOwnJvmArguments() throws Exception {
    SampleProject shop = SampleProject.in(box, "caf\u00e9's 100% shop, inc");
    shop.write("build.xml", "<project><import file=\"nbproject/build-impl.xml\"/></project>");
    shop.write(
        "nbproject/build-impl.xml",
        "<project>"
            + BUILD.formatted("fork='true'><jvmarg line='${run.jvmargs}'/>")
            + "</project>");
    shop.write("nbproject/project.properties", "run.jvmargs=-showversion");
    IdeFiles.generate(box, "netbeans", shop);

    assertThat(ant(shop, "hotline-profile"))
        .contains("Runtime Environment", "\n" + shop.hotPlace() + ": info: ");
    ant(shop, "hotline-annotate");
    shop.assertAnnotated();
  }

  @Test
  void antTargetProfilesABuildFileThatWasWrittenByHand() throws Exception {
    SampleProject shop = SampleProject.in(box, "my shop");
    shop.write(
        "build.xml", "<project>" + BUILD.formatted("><arg value='by hand'/>") + "</project>");
    IdeFiles.generate(box, "netbeans", shop);

    assertThat(ant(shop, "hotline-profile"))
        .contains("sold [by hand]", "\n" + shop.hotPlace() + ": info: ");
  }

  private String ant(SampleProject shop, String target) throws Exception {
    List<Object> ant = BuildTools.main(BuildTools.classPath("ant-"), "org.apache.tools.ant.Main");
    return BuildTools.in(box, box.file(""), ant, "-emacs", "-f", shop.path("build.xml"), target)
        .out();
  }
}

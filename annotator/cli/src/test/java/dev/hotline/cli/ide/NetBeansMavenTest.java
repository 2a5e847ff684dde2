package dev.hotline.cli.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class NetBeansMavenTest extends InWorkspace {
  private List<String> warningsFor(String pom) throws IOException {
    project.write("pom.xml", "<project>" + pom + "</project>");
    Launcher launcher = new Launcher(Path.of("/jdk/bin/java"), Path.of("/opt/hotline.jar"));
    return Ide.NETBEANS.setUp(project.root(), launcher).warnings();
  }

  private String setting(String action, String path) throws Exception {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(
            "//action[actionName='CUSTOM-hotline-" + action + "']/" + path,
            new InputSource(project.path("nbactions.xml").toUri().toString()));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "its paths are not those of Windows")
  void actionsAreAsTheirFile() throws IOException {
    Acme.writeTo(project);
    assertThat(warningsFor("")).isEmpty();
    Golden.check("nbactions.xml", project.read("nbactions.xml"), project);
  }

  @ParameterizedTest
  @CsvSource({
    "<properties><exec.mainClass>a.B</exec.mainClass></properties>, ''",
    "<properties><start-class>a.B</start-class></properties>, a.B",
    "<properties><p>a</p></properties><build><plugins><mainClass>${p}.C</mainClass></plugins></build>, a.C"
  })
  void mainClassIsThePomsOwn(String pom, String written) throws Exception {
    Acme.writeTo(project);
    assertThat(warningsFor(pom)).isEmpty();
    assertThat(setting("profile", "properties/exec.mainClass")).isEqualTo(written);
  }

  @Test
  void oneOfSeveralMainClassesIsNotGuessed() throws Exception {
    Acme.writeTo(project);
    project.write("src/main/java/Tool.java", "class Tool {\n  void main() {}\n}");
    assertThat(warningsFor(""))
        .singleElement()
        .asString()
        .contains("set the property exec.mainClass");
    assertThat(setting("profile", "properties/exec.mainClass")).isEmpty();
  }

  @Test
  void usersRunSettingsApply() throws Exception {
    project.write(
        "nbactions.xml",
        """
        <actions><action><actionName>run</actionName>
          <activatedProfiles><activatedProfile>big</activatedProfile></activatedProfiles>
          <properties>
            <exec.args>-Xmx1g -classpath %classpath a.Main "x &amp; y"</exec.args>
            <exec.workingdir>data</exec.workingdir><Env.MODE>fast</Env.MODE>
          </properties>
        </action></actions>
        """);

    assertThat(warningsFor("")).isEmpty();
    assertThat(setting("profile", "properties/exec.args"))
        .endsWith("-- \"${java.home}/bin/java\" -Xmx1g -classpath %classpath a.Main \"x & y\"");
    assertThat(setting("profile", "properties/Env.MODE")).isEqualTo("fast");
    assertThat(setting("profile", "activatedProfiles/activatedProfile")).isEqualTo("big");
    assertThat(setting("annotate", "properties/exec.workingdir")).isEqualTo("data");
  }

  @ParameterizedTest
  @CsvSource({
    "<packaging>pom</packaging>, only lists modules",
    "<build><plugins><plugin><artifactId>exec-maven-plugin</artifactId><configuration>"
        + "<commandlineArgs>x</commandlineArgs></configuration></plugin></plugins></build>, overrides"
  })
  void pomThatWouldDefeatTheActionGivesAWarning(String pom, String warning) throws IOException {
    Acme.writeTo(project);
    assertThat(warningsFor(pom)).singleElement().asString().contains(warning);
  }
}

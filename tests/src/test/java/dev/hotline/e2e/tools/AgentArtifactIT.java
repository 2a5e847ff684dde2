package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Installation;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The agent as a Maven artifact, used with the very lines that docs/build-tools.md gives. */
class AgentArtifactIT {
  private static final String TEST =
      """
      class ShopTest {
        @org.junit.jupiter.api.Test void sells() { com.acme.Shop.main(new String[0]); }
      }
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void theAgentAloneProfilesSurefiresFork() throws Exception {
    SampleProject shop = SampleProject.withMaven(box);
    shop.write("src/test/java/ShopTest.java", TEST);
    String manual = Files.readString(Sandbox.CHECKOUT.resolve("docs/build-tools.md"));
    String profile = manual.substring(manual.indexOf("<profile>"), manual.indexOf("</profile>"));
    shop.write(
        "pom.xml",
        Files.readString(shop.path("pom.xml"))
            .replace("</project>", "<profiles>" + profile + "</profile></profiles></project>"));

    BuildTools.in(
        box,
        shop.root(),
        "mvn",
        "-B",
        "-o",
        "-Dmaven.repo.local=" + repository(),
        "-Photline",
        "test");

    ParsedReport report = box.report(shop.path("target")).whole();
    assertThat(report.recording().get("mainClass").asText()).contains("surefire");
    assertThat(report.self("com.acme.Shop.price")).isPositive();
  }

  /** Links to all that this build has fetched, and the agent with no other artifact of ours. */
  private Path repository() throws IOException {
    Path repository = Files.createDirectory(box.file("repository"));
    for (File group : new File(System.getProperty("maven.repo.local")).listFiles()) {
      if (!group.getName().equals("dev")) {
        Files.createSymbolicLink(repository.resolve(group.getName()), group.toPath());
      }
    }
    Path built = Sandbox.CHECKOUT.resolve("agent/target");
    Path directory = repository.resolve("dev/hotline/hotline-agent/" + Installation.VERSION);
    for (String type : new String[] {".jar", ".pom"}) {
      Files.copy(
          built.resolve("hotline-agent" + type),
          Files.createDirectories(directory)
              .resolve("hotline-agent-" + Installation.VERSION + type));
    }
    assertThat(built.resolve("hotline-agent.pom"))
        .content()
        .contains("<artifactId>hotline-agent</artifactId>")
        .doesNotContain("<parent>", "<dependency>");
    return repository;
  }
}

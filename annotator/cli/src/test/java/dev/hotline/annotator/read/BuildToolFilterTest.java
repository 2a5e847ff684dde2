package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.api.Analysis;
import dev.hotline.api.Query;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuildToolFilterTest extends InWorkspace {
  private static Recorded maven(int ofTheUser) {
    return new Recorded()
        .fact(Fact.MAIN_CLASS, "org.codehaus.plexus.classworlds.launcher.Launcher")
        .type("org.apache.maven.Maven", "Maven.java", "file:/opt/maven/lib/maven-core-3.jar")
        .type("com.acme.Shop", "Shop.java", "file:/shop/target/classes/")
        .add(5000, "org.apache.maven.Maven.build:7")
        .add(ofTheUser, "org.apache.maven.Maven.build:8", "com.acme.Shop.main:3", "a.Lib.get:1");
  }

  private static Recorded tests() {
    return new Recorded()
        .fact(Fact.MAIN_CLASS, "/shop/target/surefire/surefirebooter.jar")
        .add(400, "com.acme.ShopTest.sells:5");
  }

  private long weight(Query query) throws IOException {
    try (Analysis analysis =
        Analysis.open(query, List.of(project.path(ProfileFile.DEFAULT_NAME)))) {
      return analysis.weight();
    }
  }

  @Test
  void mavenIsLeftOutUnlessItIsAskedFor() throws IOException {
    project.record(maven(0));
    project.record(tests());

    assertThat(weight(new Query())).isEqualTo(400);
    assertThat(weight(new Query().allJvms(true))).isEqualTo(5400);
    assertThat(project.hotline("report").out()).contains("Left out: Maven itself (--all-jvms");
    assertThat(project.hotline("report", "--all-jvms").out())
        .contains("Maven.java:7")
        .doesNotContain("Left out");
  }

  @Test
  void mavenIsShownWhereItIsAllThatRan() throws IOException {
    project.record(maven(0));
    // As a build asks a JDK for its version.
    project.record(new Recorded().fact(Fact.MAIN_CLASS, "").add(3, "java.lang.Version.print:1"));

    assertThat(weight(new Query())).isEqualTo(5003);
  }

  @Test
  void aProgramThatRanInsideMavenIsNotLost() throws IOException {
    project.record(maven(300));
    project.record(tests());

    assertThat(weight(new Query())).isEqualTo(5700);
  }

  @Test
  void aBriefPluginOfTheUsersDoesNotBringMavenIn() throws IOException {
    project.record(maven(20));
    project.record(tests());

    assertThat(weight(new Query())).isEqualTo(400);
  }
}

package dev.hotline.annotator.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DependencySourcesTest extends InWorkspace {
  private static final Map<String, String> RIGHT = sources("right");
  private static final String MAVEN = ".m2/repository/org/lib/codec/1.2/";
  private static final String GRADLE = ".gradle/caches/modules-2/files-2.1/org.lib/codec/1.2/";
  private static final Map<String, String> DESCRIPTOR =
      Map.of(
          "META-INF/maven/org.lib/codec/pom.properties",
          "groupId=org.lib\nartifactId=codec\nversion=1.2\n");
  private static final String FETCH =
      "; fetch it with: mvn dependency:get -Dtransitive=false -Dartifact=org.lib:codec:1.2:jar:sources\n";

  private final String realHome = System.getProperty("user.home");

  private static Map<String, String> sources(String statement) {
    return Map.of("org/lib/Codec.java", "package org.lib;\n" + statement + "();\n");
  }

  @BeforeEach
  void moveHome() throws IOException {
    System.setProperty("user.home", elsewhere.root().toString());
    elsewhere.zip(".m2/repository/org/lib/codec/1.1/codec-1.1-sources.jar", sources("wrong"));
  }

  @AfterEach
  void restoreHome() {
    System.setProperty("user.home", realHome);
  }

  private Outcome reportFrom(Object origin) throws IOException {
    String url = origin instanceof Path path ? path.toUri().toString() : origin.toString();
    project.record(
        new Recorded().type("org.lib.Codec", "Codec.java", url).add(900, "org.lib.Codec.f:2"));
    return hotline("report", "--verbose");
  }

  private static void assertFoundRight(Outcome report) {
    assertThat(report.out()).contains("right();");
    assertThat(report.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "lib/codec.jar, lib/codec-sources.jar",
    MAVEN + "codec-1.2.jar, " + MAVEN + "codec-1.2-sources.jar",
    MAVEN + "codec-1.2-linux.jar, " + MAVEN + "codec-1.2-sources.jar",
    "cache/files-2.1/org.lib/codec/1.2/ab/codec-1.2.jar, cache/files-2.1/org.lib/codec/1.2/cd/codec-1.2-sources.jar",
    "target/lib/codec-1.2.jar, " + MAVEN + "codec-1.2-sources.jar",
  })
  void sourcesJarComesBeforeAnyProject(String jar, String sources) throws IOException {
    project.write("src/org/lib/Codec.java", "package org.lib;\nwrong();\n");
    elsewhere.write("src/org/lib/Codec.java", "package org.lib;\nwrong();\n");
    elsewhere.zip(sources, RIGHT);
    assertFoundRight(reportFrom(elsewhere.zip(jar, Map.of("a", ""))));
  }

  @ParameterizedTest
  @ValueSource(strings = {MAVEN, GRADLE + "0a1b/"})
  void jarOnAnotherMachineGoesByItsName(String directory) throws IOException {
    assumeTrue(System.getenv("GRADLE_USER_HOME") == null, "Gradle's home is set to another");
    elsewhere.zip(directory + "codec-1.2-sources.jar", RIGHT);
    assertFoundRight(reportFrom("file:/opt/no%20such/codec-1.2.jar"));
  }

  @Test
  void shadedLibraryGoesByItsDescriptorInTheRepositoryThatTheSettingsName() throws IOException {
    elsewhere.write(
        ".m2/settings.xml",
        "<settings><localRepository>${user.home}/jars</localRepository></settings>");
    elsewhere.zip("jars/org/lib/codec/1.2/codec-1.2-sources.jar", RIGHT);
    assertFoundRight(reportFrom(project.zip("target/all.jar", DESCRIPTOR)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"jar:file:%s!/BOOT-INF/lib/c.jar!/", "jar:nested:%s/!BOOT-INF/lib/c.jar!/"})
  void nestedJarGoesByItsOwnDescriptor(String url) throws IOException {
    Path app = project.write("target/app.jar", "");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(app))) {
      zip.putNextEntry(new ZipEntry("BOOT-INF/lib/c.jar"));
      Files.copy(elsewhere.zip("c.jar", DESCRIPTOR), zip);
    }
    assertThat(reportFrom(url.formatted(app.toUri().getRawPath())).err()).endsWith(FETCH);
    elsewhere.zip(MAVEN + "codec-1.2-sources.jar", RIGHT);
    assertFoundRight(hotline("report"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jar:file:%s!/BOOT-INF/classes!/",
        "jar:nested:%s/!BOOT-INF/classes/!/",
        "war:file:%s*/WEB-INF/classes/"
      })
  void nestedClassesAreFromTheProjectThatBuiltTheJar(String url) throws IOException {
    elsewhere.write("shop/src/main/java/org/lib/Codec.java", RIGHT.get("org/lib/Codec.java"));
    Path app = elsewhere.zip("shop/target/app.jar", Map.of("a", ""));
    assertFoundRight(reportFrom(url.formatted(app.toUri().getRawPath())));
  }

  @ParameterizedTest
  @ValueSource(strings = {MAVEN + "codec-1.2.jar", GRADLE + "0a1b/codec-1.2.jar"})
  void missingJarGivesTheCommandThatFetchesIt(String jar) throws IOException {
    assertThat(reportFrom("file:/home/other/" + jar).err()).hasLineCount(1).endsWith(FETCH);
  }

  @Test
  void noCommandIsMadeOfWordsThatAShellWouldRead() throws IOException {
    assertThat(reportFrom("file:/repository/org/$(x)/1.2/$(x)-1.2.jar").err())
        .endsWith("; name the directory with --search-dirs\n");
  }

  @Test
  void nothingIsToBeFetchedForTheUsersOwnJar() throws IOException {
    assertThat(reportFrom(project.zip("target/codec-1.2.jar", DESCRIPTOR)).err())
        .endsWith("; name the directory with --search-dirs\n");
  }
}

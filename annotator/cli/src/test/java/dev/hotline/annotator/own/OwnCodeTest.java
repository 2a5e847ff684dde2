package dev.hotline.annotator.own;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which classes are taken for the user's own, in each way that programs are laid out. */
class OwnCodeTest extends InWorkspace {
  private static final String CACHE = "file:/home/u/.m2/repository/org/zip/zip/1.2/zip-1.2.jar";

  private final Recorded run = new Recorded().fact(Fact.MAIN_CLASS, "");

  /** Gives a class one sample, in a thread of a pool. */
  private void sample(String className, String origin) {
    String simple = className.substring(className.lastIndexOf('.') + 1).replaceFirst("\\$.*", "");
    run.type(className, simple + ".java", origin)
        .add(1, "java.lang.Thread.run:1", className + ".work:3");
  }

  private List<String> own(String... options) throws IOException {
    project.record(run);
    JsonNode report = jsonReport(options).json();
    return report.get("own").findValuesAsText("method").stream()
        .filter(it -> it.endsWith(".work"))
        .map(it -> it.replace(".work", ""))
        .distinct()
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:/p/target/classes/",
        "file:/p/build/classes/java/test/",
        "file:/p/Shop.java",
        "jar:nested:/srv/app.jar/!BOOT-INF/classes/!/",
        "jar:file:/srv/app.jar!/BOOT-INF/classes!/",
        "file:/tomcat/webapps/app/WEB-INF/classes/"
      })
  void placesThatHoldOnlyAnApplicationsClasses(String origin) throws IOException {
    sample("com.acme.shop.Shop", origin);
    sample("org.zip.Zip", CACHE);
    sample("org.tar.Tar", "jar:nested:/srv/app.jar/!BOOT-INF/lib/tar-2.jar!/");
    sample("org.springframework.boot.loader.Loader", "file:/srv/app.jar");
    sample("java.util.HashMap", "jrt:/java.base");

    assertThat(own()).containsExactly("com.acme.shop.Shop");
    assertThat(hotline("report").out()).contains("Your code: com.acme.shop.* ");
  }

  @Test
  void theAgentIsNotOwnBesideItsSources() throws IOException {
    project.write("src/main/java/dev/hotline/util/Glob.java", "package dev.hotline.util;\n\n\n");
    sample("dev.hotline.util.Glob", "");
    sample("com.acme.Shop", "file:/p/target/classes/");

    assertThat(own()).containsExactly("com.acme.Shop");
  }

  @Test
  void aModuleOfTheSameMakerIsOwnAsAJar() throws IOException {
    sample("io.github.ann.web.Api", "jar:nested:/srv/app.jar/!BOOT-INF/classes/!/");
    sample("io.github.ann.core.Price", "jar:nested:/srv/app.jar/!BOOT-INF/lib/core-1.0.jar!/");
    sample("io.github.bob.Json", "jar:nested:/srv/app.jar/!BOOT-INF/lib/json-1.0.jar!/");

    assertThat(own()).containsExactly("io.github.ann.core.Price", "io.github.ann.web.Api");
    assertThat(jsonReport().json().get("ownCode").toString()).isEqualTo("[\"io.github.ann.*\"]");
  }

  @Test
  void aShadedJarGoesByTheMainClassOfItsManifest() throws IOException {
    Path jar =
        elsewhere.zip("all.jar", Map.of("META-INF/MANIFEST.MF", "Main-Class: com.acme.cli.Main\n"));
    run.fact(Fact.MAIN_CLASS, "all.jar").fact(Fact.WORKING_DIRECTORY, elsewhere.root());
    for (String name : List.of("com.acme.core.Price", "com.acme.shaded.zip.Zip", "org.tar.Tar")) {
      sample(name, jar.toUri().toString());
    }

    assertThat(own()).containsExactly("com.acme.core.Price");
  }

  @Test
  void aJarFromAnotherMachineGoesByTheMainMethodThatWasSampled() throws IOException {
    run.fact(Fact.MAIN_CLASS, "/srv/app.jar").add(1, "com.acme.Main.main:2");
    sample("com.acme.Price", "file:/srv/app.jar");
    sample("org.tar.Tar", "file:/srv/tar.jar");

    assertThat(own()).containsExactly("com.acme.Price");
  }

  @Test
  void aToolsLauncherIsNotOwnButWhatHasItsSourceHereIs() throws IOException {
    project.write("src/main/java/net/shop/Price.java", "package net.shop;");
    run.fact(Fact.MAIN_CLASS, "org.zip.Zip");
    sample("org.zip.Zip", CACHE);
    sample("org.apache.maven.surefire.booter.ForkedBooter", "file:/tmp/booter.jar");
    sample("net.shop.Price", "file:/home/u/.m2/repository/net/shop/core/1/core-1.jar");

    assertThat(own()).containsExactly("net.shop.Price");
  }

  @Test
  void namingALibrarysSourcesDoesNotMakeItOwn() throws IOException {
    elsewhere.write("org/zip/Zip.java", "package org.zip;");
    sample("org.zip.Zip", CACHE);
    sample("Shop", "file:/p/classes/");

    assertThat(own("-d", elsewhere.root().toString())).containsExactly("Shop");
  }

  @Test
  void aKnownLibrarysCheckoutNearbyDoesNotMakeItOwn() throws IOException {
    project.write("gson/src/main/java/com/google/gson/Gson.java", "package com.google.gson;");
    sample("com.google.gson.Gson", "file:/home/u/.m2/repository/gson/gson/2/gson-2.jar");
    sample("com.acme.Shop", "file:/p/classes/");

    assertThat(own()).containsExactly("com.acme.Shop");
  }

  @Test
  void anOwnClassInALibrarysPackageDoesNotBringThatPackage() throws IOException {
    sample("com.google.gson.Patch", "jar:nested:/srv/app.jar/!BOOT-INF/classes/!/");
    sample("com.google.gson.Gson", "jar:nested:/srv/app.jar/!BOOT-INF/lib/gson-2.jar!/");

    assertThat(own()).containsExactly("com.google.gson.Patch");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "com.acme.$Shop$Definition$Exec",
        "com.acme.$Order$Introspection",
        "com.acme.Shop$quarkusrestinvoker$get_4711"
      })
  void classesThatABuildGeneratesAreNotOwn(String name) throws IOException {
    sample("com.acme.Shop$Definition", "file:/p/classes/");
    sample(name, "file:/p/classes/");

    assertThat(own()).containsExactly("com.acme.Shop$Definition");
  }

  @Test
  void theLibrariesOfAToolThatTheSystemInstalledAreNotOwn() throws IOException {
    run.fact(Fact.MAIN_CLASS, "org.codehaus.plexus.classworlds.launcher.Launcher");
    sample("org.colour.Ansi", "file:/usr/share/maven/lib/colour.jar");

    assertThat(own()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"build.gradle", "settings.gradle.kts"})
  void gradlesScriptsAreNotOwn(String script) throws IOException {
    run.type("script_6ltd", script, "file:/home/u/.gradle/caches/jars-9/2ff7/proj/")
        .add(1, "script_6ltd.work:4");
    sample("com.acme.ShopTest", "file:/p/build/classes/java/test/");

    assertThat(own()).containsExactly("com.acme.ShopTest");
  }

  @Test
  void withAFrameworksLauncherAndNoSourcesWhatIsNoKnownLibraryIsOwn() throws IOException {
    run.fact(Fact.MAIN_CLASS, "io.vertx.core.Launcher");
    sample("io.vertx.core.Launcher", "file:/srv/fat.jar");
    sample("com.acme.Verticle", "file:/srv/fat.jar");

    assertThat(own()).containsExactly("com.acme.Verticle");
  }

  @Test
  void generatedClassesAreNeitherOwnNorTheUsersFault() throws IOException {
    sample("com.acme.Shop", "file:/p/classes/");
    sample("com.acme.Till$$inlined$map$1", "file:/p/classes/");
    run.type("com.acme.Till$$SpringCGLIB$$0", "", "file:/p/classes/")
        .add(600, "com.acme.Till$$SpringCGLIB$$0.work");
    run.type("org.zip.Stripped", "", CACHE).add(600, "org.zip.Stripped.work");

    assertThat(own()).containsExactly("com.acme.Shop", "com.acme.Till$$inlined$map$1");
    assertThat(hotline("report", "--verbose").err()).doesNotContain("javac -g");
  }

  @Test
  void ownOverridesAndSaysWhenItMatchesNothing() throws IOException {
    sample("com.acme.Shop", "file:/p/classes/");
    sample("org.zip.Zip", CACHE);

    assertThat(own("--own", "org.zip.*")).containsExactly("org.zip.Zip");
    assertThat(hotline("report", "--own", "org.zip.*").out()).contains("Your code: org.zip.*\n");
    assertThat(hotline("report", "--own", "zip").err()).contains("--own matches no sampled class");
  }

  @Test
  void withNoneTheHeaderSaysHowToNameIt() throws IOException {
    sample("org.zip.Zip", CACHE);

    assertThat(own()).isEmpty();
    assertThat(hotline("report").out())
        .contains("Your code: none was found", "Hottest lines\n", "Zip.java:3");
  }
}

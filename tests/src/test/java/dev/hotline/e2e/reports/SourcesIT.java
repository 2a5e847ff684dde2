package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SourcesIT {
  private static final String LOADERS =
      """
      import java.net.*;
      public class Loaders {
        public static void main(String[] args) throws Exception {
          Class<?>[] shops = new Class<?>[args.length];
          for (int i = 0; i < args.length; i++) {
            URL[] urls = {new java.io.File(args[i]).toURI().toURL()};
            shops[i] = new URLClassLoader(urls, null).loadClass("com.acme.Shop");
          }
          for (Class<?> shop : shops) {
            shop.getMethod("main", String[].class).invoke(null, (Object) args);
          }
        }
      }
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  @Smoke
  void threeLinesAboveTheHotMethodGiveTheWarning() throws Exception {
    SampleProject shop = SampleProject.in(box, "");
    Result run =
        box.hotline("run", "--", Jdk.CURRENT.java(), "-cp", shop.compile(), SampleProject.MAIN)
            .succeeded();
    assertThat(run.err())
        .contains("Shop.java:" + SampleProject.HOT_LINE)
        .doesNotContain("stale source");

    String price = "  public static long price";
    shop.write(
        SampleProject.SOURCE,
        SampleProject.PROGRAM.replace(price, "  int a;\n  int b;\n  int c;\n" + price));
    Result listing = box.hotline("annotate", "-t", "10").succeeded();
    assertThat(listing.err()).contains("stale source: " + shop.path(SampleProject.SOURCE));
    assertThat(listing.out()).contains("WARNING: this source has changed");
  }

  @Test
  void sourcesOfTheJdkGiveNoWarning() throws Exception {
    Jdk jdk = Jdks.of(25);
    assumeTrue(Files.isRegularFile(jdk.home().resolve("lib/src.zip")), "JDK 25 has no src.zip");
    Path compile = Sandbox.CHECKOUT.resolve("benchmarks/workloads/kernels/Compile.java");
    box.hotline("run", "--format", "none", "--", jdk.java(), compile, 1).succeeded();
    Result listing = box.hotline("annotate", "--inclusive").succeeded();

    assertThat(listing.out().lines().filter(line -> line.contains("src.zip!/")))
        .hasSizeGreaterThan(100);
    assertThat(listing.err()).doesNotContain("stale source");
  }

  /** Every frame of the one version fits the other too, so only the code's length can tell. */
  @Test
  void addressTellsTwoLoadersVersionsApart() throws Exception {
    assumeTrue(Host.givesMachineCode(), "no machine code is recorded here");
    SampleProject older = SampleProject.in(box, "older");
    SampleProject newer = SampleProject.in(box, "newer");
    newer.write(SampleProject.SOURCE, SampleProject.PROGRAM.replace("return x;", "return x + 1;"));
    Path loaders = Files.writeString(box.file("Loaders.java"), LOADERS);
    List<Object> java =
        List.of(
            Jdk.CURRENT.java(), "-cp", box.file(""), "Loaders", older.compile(), newer.compile());
    BuildTools.jdkTool("javac", "-d", box.file(""), loaders);
    box.hotline("run", "--", java).succeeded();

    assertThat(box.hotline("report", "--format", "quickfix").out().lines().limit(2))
        .anyMatch(line -> line.startsWith(older.hotPlace() + ":") && line.endsWith("[older]"))
        .anyMatch(line -> line.startsWith(newer.hotPlace() + ":") && line.endsWith("[newer]"));
  }

  @Test
  void libraryInASpringBootJarLeadsToItsSourcesJar() throws Exception {
    SampleProject library = SampleProject.in(box, "../library");
    Path lib = Files.createDirectories(box.file("app/BOOT-INF/lib"));
    library.write(
        "target/classes/META-INF/maven/com.acme/shop/pom.properties",
        "groupId=com.acme\nartifactId=shop\nversion=1.0");
    BuildTools.jdkTool("jar", "-cf", lib.resolve("shop-1.0.jar"), "-C", library.compile(), ".");
    Path main =
        new SampleProject(box.file(""))
            .write(
                "src/main/java/App.java",
                "public class App {\n public static void main(String[] a) {\n com.acme.Shop.main(a); } }");
    BuildTools.jdkTool(
        "javac", "-cp", lib.resolve("shop-1.0.jar"), "-d", box.file("app/BOOT-INF/classes"), main);
    Path jar = Files.createDirectories(box.file("target")).resolve("my app.jar");
    Files.copy(Path.of(BuildTools.classPath("spring-boot-loader")), jar);
    Path manifest =
        Files.writeString(
            box.file("manifest"),
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: App\n");
    BuildTools.jdkTool("jar", "-u0fm", jar, manifest, "-C", box.file("app"), ".");

    String jfr = "-XX:StartFlightRecording=filename=app.jfr,settings=profile";
    Result run = box.hotline("run", "--verbose", "--", Jdk.CURRENT.java(), "-jar", jar).succeeded();
    box.exec(Jdk.CURRENT.java(), jfr, "-jar", jar).succeeded();
    assertThat(run.err())
        .contains("mvn dependency:get -Dtransitive=false -Dartifact=com.acme:shop:1.0:jar:sources");

    Path home = box.file("user");
    Path fetched = Files.createDirectories(home.resolve(".m2/repository/com/acme/shop/1.0"));
    BuildTools.jdkTool(
        "jar",
        "-cf",
        fetched.resolve("shop-1.0-sources.jar"),
        "-C",
        library.path("src/main/java"),
        ".");
    box.setVariable("JDK_JAVA_OPTIONS", "-Duser.home=" + home);
    for (String profile : List.of("profile.hotline", "app.jfr")) {
      assertThat(
              box.hotline("annotate", "--inclusive", "--include-file", "App.java,com/acme", profile)
                  .out())
          .contains("shop-1.0-sources.jar!/com/acme/Shop.java")
          .containsPattern("\\d :    for \\(long i")
          .containsPattern("\\d : com.acme.Shop.main");
    }
  }
}

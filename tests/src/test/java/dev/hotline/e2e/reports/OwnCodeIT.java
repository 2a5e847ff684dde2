package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One service in each layout: its handler's line leads, and its filter and main are not blamed. */
class OwnCodeIT {
  // After the handler, and so beneath the filter, the framework works twice as much as it did.
  private static final String FRAMEWORK =
      """
      package org.relay;

      import java.util.function.LongUnaryOperator;

      public class Relay {
        public interface Filter { long doFilter(long request, Relay chain); }

        private final LongUnaryOperator handler;

        public Relay(LongUnaryOperator handler) { this.handler = handler; }

        public long run(Filter filter) {
          var clock = java.lang.management.ManagementFactory.getThreadMXBean();
          long end = clock.getCurrentThreadCpuTime() + 1_200_000_000;
          long sum = 0;
          while (clock.getCurrentThreadCpuTime() < end) sum += filter.doFilter(sum, this);
          return sum;
        }

        public long doFilter(long request) { return encode(encode(handler.applyAsLong(request))); }

        public static long encode(long x) {
          for (long i = 1; i < 200_000; i++) x = (x ^ x >>> 29) * 0x9E3779B97F4A7C15L / i + i;
          return x;
        }
      }
      """;
  private static final String SERVICE =
      """
      package com.acme;

      import org.relay.Relay;

      public class Shop {
        public static void main(String[] args) {
          new Relay(Shop::order).run(new Audit());
        }

        static long order(long request) {
          return Relay.encode(request);
        }

        static class Audit implements Relay.Filter {
          public long doFilter(long request, Relay chain) {
            return chain.doFilter(request);
          }
        }
      }
      """;
  private static final int HANDLER_LINE = 11;

  @RegisterExtension final Sandbox box = new Sandbox();

  private Path frameworkJar = Path.of("");

  /** It is built away from the working directory, so only its jar says whose it is. */
  @BeforeEach
  void buildFramework() throws IOException {
    SampleProject relay = new SampleProject(box.file("../relay"));
    Path source = relay.write("Relay.java", FRAMEWORK);
    BuildTools.jdkTool("javac", "--release", 11, "-d", frameworkClasses(), source);
    frameworkJar = Files.createDirectories(box.file("lib")).resolve("relay-1.0.jar");
    BuildTools.jdkTool("jar", "-cf", frameworkJar, "-C", frameworkClasses(), ".");
  }

  private Path frameworkClasses() {
    return box.file("../relay/classes").normalize();
  }

  /** Leaves no source behind, as on a server. */
  private Path compileService(String directory) throws IOException {
    Path source = Files.writeString(box.file("Shop.java"), SERVICE);
    Path classes = box.file(directory);
    BuildTools.jdkTool("javac", "--release", 11, "-cp", frameworkJar, "-d", classes, source);
    Files.delete(source);
    return classes;
  }

  private Result run(Jdk jdk, Object... words) throws Exception {
    return box.hotline("run", "--", jdk.java(), words).succeeded();
  }

  private void assertHandlerLeads(Result run, Path profile, String library) throws Exception {
    assertThat(run.err())
        .contains("Your code: com.acme.* ")
        .containsPattern(
            "Your lines.*\n.*\n.* Shop.java:" + HANDLER_LINE + " .*in Relay\\.encode ");

    ParsedReport report = box.report(profile);
    JsonNode handler = report.rows("own").get(0);
    assertThat(report.rows("own"))
        .allMatch(line -> line.required("file").asText().startsWith("com/acme/"));
    assertThat(handler.required("method").asText()).isEqualTo("com.acme.Shop.order");
    assertThat(handler.required("line").asInt()).isEqualTo(HANDLER_LINE);

    // What the filter or main took would be missing from the framework's row.
    long asked = handler.required("self").asLong();
    long unasked =
        report.rows("libraries").stream()
            .filter(row -> row.required("name").asText().equals(library))
            .mapToLong(row -> row.required("self").asLong())
            .sum();
    ParsedReport.assertShare(asked, asked + unasked, 1.0 / 3);
  }

  private void assertHandlerLeads(Result run, String library) throws Exception {
    assertHandlerLeads(run, box.file("profile.hotline"), library);
  }

  @Test
  void classDirectory() throws Exception {
    String classPath = compileService("classes") + ":" + frameworkJar;

    assertHandlerLeads(run(Jdks.target(), "-cp", classPath, SampleProject.MAIN), "relay");
  }

  @Test
  void jarBesideItsLibraries() throws Exception {
    BuildTools.jdkTool(
        "jar", "-cf", box.file("lib/shop-1.0.jar"), "-C", compileService("../classes"), ".");

    assertHandlerLeads(run(Jdks.target(), "-cp", "lib/*", SampleProject.MAIN), "relay");
  }

  @Test
  void shadedJar() throws Exception {
    Path jar = box.file("all.jar");
    BuildTools.jdkTool("jar", "-cfe", jar, SampleProject.MAIN, "-C", frameworkClasses(), ".");
    BuildTools.jdkTool("jar", "-uf", jar, "-C", compileService("../classes"), ".");

    assertHandlerLeads(run(Jdks.target(), "-jar", "all.jar"), "org.relay");
  }

  @Test
  void springBootsNestedJars() throws Exception {
    compileService("../app/BOOT-INF/classes");
    Path lib = Files.createDirectories(box.file("../app/BOOT-INF/lib"));
    Files.move(frameworkJar, lib.resolve("relay-1.0.jar"));
    Path jar = Files.copy(Path.of(BuildTools.classPath("spring-boot-loader")), box.file("app.jar"));
    Path manifest =
        Files.writeString(
            box.file("manifest"),
            """
            Main-Class: org.springframework.boot.loader.launch.JarLauncher
            Start-Class: com.acme.Shop
            """);
    BuildTools.jdkTool("jar", "-u0fm", jar, manifest, "-C", box.file("../app"), ".");

    assertHandlerLeads(run(Jdk.CURRENT, "-jar", jar), "relay");
  }

  @OnEachJdk
  void sourceFileAndItsClosingHint(int feature) throws Exception {
    Path source = new SampleProject(box.file("")).write("com/acme/Shop.java", SERVICE);
    Result run = run(Jdks.of(feature), "-cp", frameworkJar, source);
    assertHandlerLeads(run, "relay");

    String hint = run.err().substring(run.err().lastIndexOf(" annotate ")).strip();
    assertThat(box.hotline((Object[]) hint.split(" ")).succeeded().out())
        .containsPattern("\\d{3} +[\\d.]+ : +return Relay.encode")
        .doesNotContain("Relay.java");
  }

  @Test
  void testUnderMaven() throws Exception {
    SampleProject shop = SampleProject.withMaven(box);
    shop.write(SampleProject.SOURCE, SERVICE);
    shop.write(
        "src/test/java/com/acme/ShopTest.java",
        """
        package com.acme;

        class ShopTest {
          @org.junit.jupiter.api.Test void serves() { Shop.main(new String[0]); }
        }
        """);
    String dependency =
        """
        <dependency>
          <groupId>org.relay</groupId><artifactId>relay</artifactId><version>1.0</version>
          <scope>system</scope><systemPath>%s</systemPath>
        </dependency></dependencies>
        """
            .formatted(frameworkJar);
    shop.write(
        "pom.xml", Files.readString(shop.path("pom.xml")).replace("</dependencies>", dependency));
    Result run =
        BuildTools.in(box, shop.root(), box.hotlineCommand("run", "--", "mvn", "-B", "test"));

    assertHandlerLeads(run, shop.path("profile.hotline"), "relay");
  }
}

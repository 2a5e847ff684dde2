package dev.hotline.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A user's project with one hot line, in a directory whose name needs quoting everywhere. */
public record SampleProject(Path root) {
  public static final String MAIN = "com.acme.Shop";
  public static final String SOURCE = "src/main/java/com/acme/Shop.java";
  public static final int HOT_LINE = 18;
  public static final String HOT_FRAME = "\tat com.acme.Shop.price(Shop.java:" + HOT_LINE + ")";
  public static final String PROGRAM =
      """
      package com.acme;

      import java.lang.management.ManagementFactory;

      public class Shop {
        public static void main(String[] args) {
          var clock = ManagementFactory.getThreadMXBean();
          long end = clock.getCurrentThreadCpuTime() + 600_000_000;
          long sum = 0;
          while (clock.getCurrentThreadCpuTime() < end) {
            sum += price(sum);
          }
          System.out.println("sold " + java.util.List.of(args) + (sum == 0 ? "?" : ""));
        }

        public static long price(long seed) {
          long x = seed;
          for (long i = 1; i < 500_000; i++) x = (x ^ x >>> 29) * 0x9E3779B97F4A7C15L / i + i;
          return x;
        }
      }
      """;

  // The plugins are those of this build, which has fetched them.
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>com.acme</groupId><artifactId>shop</artifactId><version>1</version>
        <properties>
          <maven.compiler.release>11</maven.compiler.release>
          <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
          <exec.mainClass>com.acme.Shop</exec.mainClass>
        </properties>
        <dependencies><dependency>
          <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
          <version>5.14.5</version><scope>test</scope>
        </dependency></dependencies>
        <build><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
          <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
          </plugin>
        </plugins></build>
      </project>
      """;

  public static SampleProject in(Sandbox box, String name) throws IOException {
    SampleProject shop = new SampleProject(box.file(name));
    shop.write(SOURCE, PROGRAM);
    return shop;
  }

  public static SampleProject withMaven(Sandbox box) throws IOException {
    BuildTools.install(box);
    SampleProject shop = in(box, "my shop & co");
    shop.write("pom.xml", POM);
    return shop;
  }

  public Path path(String name) {
    return root.resolve(name);
  }

  public Path write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    return Files.writeString(path(name), text);
  }

  /** Compiles into {@code target/classes}. */
  public Path compile(String... more) {
    Path classes = path("target/classes");
    BuildTools.jdkTool("javac", "-d", classes, path(SOURCE), more);
    return classes;
  }

  /** The file and the line, as the quickfix form begins. */
  public String hotPlace() {
    return path(SOURCE) + ":" + HOT_LINE;
  }

  public void assertAnnotated() throws IOException {
    List<String> listing = Files.readAllLines(path("hotline-annotated/com/acme/Shop.java"));
    assertThat(listing.get(HOT_LINE - 1)).matches(" *\\d+ +[\\d.]+ : +for \\(long i.*");
  }
}

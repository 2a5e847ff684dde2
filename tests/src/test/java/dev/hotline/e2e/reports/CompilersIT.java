package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that are not built by plain javac, each profiled just after it is compiled. */
class CompilersIT {
  private static final Path COMPILERS = Sandbox.CHECKOUT.resolve("tests/target/compilers");
  private static final String SOURCE = "src/main/java/acme/Till.java";
  // The interpreter gives each generated method a frame, however small it is.
  private static final String INTERPRETED = "-Xint";
  private static final String MAIN =
      """
        public static void main(String[] args) {
          var clock = java.lang.management.ManagementFactory.getThreadMXBean();
          while (clock.getCurrentThreadCpuTime() < 700_000_000) {
            for (int i = 0; i < 1000; i++) sell(new Item("tea", i));
          }
        }
      }
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void lomboksCodeIsNoSignOfAnEdit() throws Exception {
    String source =
        """
        // A licence
        package acme;

        import lombok.*;

        public class Till {
          static long sum;

          /** A comment. */
          @Value
          @Builder
          static class Item {
            @NonNull
            String name;
            int price;
          }

          @Locked
          @SneakyThrows
          static void sell(@NonNull Item item) {
            sum += item.hashCode() + item.getPrice();
            sum += item.equals(Item.builder().name("tea").build()) ? 1 : 0;
          }

        """
            + MAIN;
    new SampleProject(box.file("")).write(SOURCE, source);
    Path javac = Jdk.CURRENT.home().resolve("bin/javac");
    Path lombok = COMPILERS.resolve("lombok.jar");
    box.exec(javac, "-cp", lombok, "-processorpath", lombok, "-d", "target/classes", SOURCE)
        .succeeded();

    assertListedUntilEdited(source);
  }

  @Test
  void recordByEcjIsNoSignOfAnEdit() throws Exception {
    String source =
        """
        // A licence
        package acme;

        public class Till {
          static long sum;

          /** A comment. */
          record Item(
              String name,
              int price) {}

          static void sell(Item item) {
            sum += item.hashCode() + item.price();
            sum += item.equals(new Item("tea", 1)) ? 1 : 0;
          }

        """
            + MAIN;
    new SampleProject(box.file("")).write(SOURCE, source);
    box.exec(
            BuildTools.main(
                COMPILERS.resolve("ecj.jar").toString(),
                "org.eclipse.jdt.internal.compiler.batch.Main"),
            "-17",
            "-d",
            "target/classes",
            SOURCE)
        .succeeded();

    assertListedUntilEdited(source);
  }

  private void assertListedUntilEdited(String source) throws Exception {
    box.hotline("run", "--", Jdk.CURRENT.java(), INTERPRETED, "-cp", "target/classes", "acme.Till")
        .succeeded();
    Result listing = box.hotline("annotate", "--include-file", "acme").succeeded();
    assertThat(listing.err()).doesNotContain("stale source", "no source");
    assertThat(listing.out()).containsPattern("\\d :    sum \\+= item.hashCode");

    new SampleProject(box.file("")).write(SOURCE, source.replace("long sum;", "long sum;\nint a;"));
    assertThat(box.hotline("annotate", "--include-file", "acme").err()).contains("stale source");
  }

  @ParameterizedTest
  @CsvSource({"-Dany=thing, nextDouble", "-Djdk.util.jar.version=11, nextLong"})
  void multiReleaseJarHasTheSourceOfTheVersionThatRan(String flag, String call) throws Exception {
    String source =
        """
        package acme;
        public class Till {
          static class Item { Item(String name, int price) {} }
          static final java.util.Random RANDOM = new java.util.Random();
          static void sell(Item item) {
            RANDOM.%s();
          }
        """
            + MAIN;
    SampleProject project = new SampleProject(box.file(""));
    Path base = project.write(SOURCE, source.formatted("nextLong"));
    Path later = project.write("src/main/java17/acme/Till.java", source.formatted("nextDouble"));
    BuildTools.jdkTool(
        "javac", "-proc:none", "--release", "17", "-d", box.file("target/base"), base);
    BuildTools.jdkTool(
        "javac", "-proc:none", "--release", "17", "-d", box.file("target/17"), later);
    Path jar = box.file("target/till.jar");
    BuildTools.jdkTool(
        "jar",
        "-c",
        "-f",
        jar,
        "-C",
        box.file("target/base"),
        ".",
        "--release",
        "17",
        "-C",
        box.file("target/17"),
        "acme/Till.class");
    box.hotline("run", "--", Jdk.CURRENT.java(), INTERPRETED, flag, "-cp", jar, "acme.Till")
        .succeeded();

    Result listing = box.hotline("annotate", "--inclusive", "--include-file", "acme").succeeded();
    assertThat(listing.out()).containsPattern("\\d :    RANDOM." + call);
    assertThat(listing.err()).doesNotContain("stale source", "could be");
  }
}

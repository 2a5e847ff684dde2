package dev.hotline.e2e.reports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The main job, on real code: from a source launch to an annotated file of the JDK. */
class RasterIT {
  private static final String MARLIN = "sun/java2d/marlin/";
  private static final String RENDERER = MARLIN + "Renderer.java";

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void annotatesTheRendererFromItsPackageDirectoryAndFromSrcZip() throws Exception {
    Jdk jdk = Jdks.of(25);
    Path zip = jdk.home().resolve("lib/src.zip");
    assumeTrue(Files.exists(zip), "JDK 25 has no src.zip");
    Files.copy(
        Sandbox.CHECKOUT.resolve("examples/02-rasterizer/Raster.java"), box.file("Raster.java"));
    List<Object> raster = List.of(jdk.java(), "Raster.java", 6);

    String alone = box.exec(raster).succeeded().out();
    String profiled = box.hotline("run", "--", raster).succeeded().out();
    box.hotline("annotate", "--source", "-o", "zipped/", "-t", "0.1").succeeded();

    assertThat(withoutTime(profiled)).isEqualTo(withoutTime(alone)).contains("checksum=");

    box.exec(jdk.tool("jar"), "xf", zip, "java.desktop/" + RENDERER).succeeded();
    Path copy = box.file("java.desktop/" + RENDERER);
    List<String> original = Files.readAllLines(copy, ISO_8859_1);
    assertAnnotates(box.file("zipped/" + RENDERER), original);

    Files.writeString(copy, Files.readString(copy).replaceFirst("\n", " the unpacked copy\n"));
    box.hotline(
            "annotate",
            "--source",
            "-o",
            "src/",
            "-t",
            "0.1",
            "--search-dirs=java.desktop/" + MARLIN)
        .succeeded();

    assertAnnotates(box.file("src/" + RENDERER), Files.readAllLines(copy, ISO_8859_1));
  }

  private static String withoutTime(String output) {
    return output.replaceFirst("millis=\\d+", "");
  }

  /** Every line is there in its place, and the hottest has the report's count in its margin. */
  private void assertAnnotates(Path file, List<String> source) throws Exception {
    List<String> listing = Files.readAllLines(file, ISO_8859_1);
    for (int i = 0; i < source.size(); i++) {
      assertThat(listing.get(i)).contains(":" + source.get(i));
    }
    List<JsonNode> rows =
        box.report().rows("lines").stream()
            .filter(row -> row.required("file").asText().equals(RENDERER))
            .toList();
    int line = rows.get(0).required("line").asInt();
    long self =
        rows.stream()
            .filter(row -> row.required("line").asInt() == line)
            .mapToLong(row -> row.required("self").asLong())
            .sum();
    assertThat(self).isPositive();
    assertThat(listing.get(line - 1)).matches(" *" + self + " +\\d+\\.\\d+ :.*");
  }
}

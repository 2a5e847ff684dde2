package dev.hotline.bench.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkPlanterTest {
  private static final int STORES = 120;

  @TempDir Path directory;

  /** Lines 2 and up store an int each, and the lines around them have no place for a mark. */
  private Map<String, byte[]> mixer() throws IOException {
    Path source = directory.resolve("Mixer.java");
    Files.writeString(
        source,
        "public class Mixer { public static long mix(int v) {\n"
            + "v = v * 31 + 7;\n".repeat(STORES)
            + "return v; }\n"
            + "static boolean odd(int v) { return v % 2 != 0; }\n"
            + "static { int w = 0;\n"
            + "w = w * 3 + 1;\n".repeat(STORES)
            + "} }\n");
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "" + source)).isZero();
    return Map.of("Mixer", Files.readAllBytes(directory.resolve("Mixer.class")));
  }

  private URLClassLoader load(MarkPlanter marker) throws IOException {
    Path marked = directory.resolve("marked");
    marker.write(marked);
    return new URLClassLoader(new URL[] {marked.toUri().toURL()}, null);
  }

  @Test
  void markedCodeGivesTheSameResults() throws Exception {
    MarkPlanter marker = new MarkPlanter(mixer());

    assertThat(marker.lines()).isNotEmpty();
    try (URLClassLoader loader = load(marker)) {
      Method mix = loader.loadClass("Mixer").getMethod("mix", int.class);
      for (int start : new int[] {0, 1, -1, 123_456_789, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
        long expected = IntStream.range(0, STORES).reduce(start, (v, step) -> v * 31 + 7);
        assertThat(mix.invoke(null, start)).isEqualTo(expected);
      }
    }
  }

  @Test
  void eachMarkListsTheTwoConstantsThatItMultipliesBy() throws Exception {
    MarkPlanter marker = new MarkPlanter(mixer());
    Map<Integer, String> lines = marker.lines();

    assertThat(lines.size() / 2).isBetween(STORES / 12, STORES / 3);
    assertThat(lines.values())
        .isSubsetOf(IntStream.range(2, 2 + STORES).mapToObj(n -> "Mixer.java:" + n).toList());
    try (URLClassLoader loader = load(marker)) {
      Class<?> holder = loader.loadClass("marks.Marks0");
      for (int mark = 0; mark < lines.size() / 2; mark++) {
        int c = holder.getField("c" + mark).getInt(null);
        int d = holder.getField("d" + mark).getInt(null);
        assertThat(c * d).isOne();
        assertThat(lines.get(c)).isNotNull().isEqualTo(lines.get(d));
      }
    }
  }

  @Test
  void laterClassesMoveNoMark() throws IOException {
    Map<String, byte[]> classes = new LinkedHashMap<>(mixer());
    Map<Integer, String> alone = new MarkPlanter(classes).lines();
    classes.put("Later", classes.get("Mixer"));

    assertThat(new MarkPlanter(classes).lines())
        .containsAllEntriesOf(alone)
        .hasSizeGreaterThan(alone.size());
  }
}

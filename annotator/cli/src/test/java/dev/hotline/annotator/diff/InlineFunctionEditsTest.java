package dev.hotline.annotator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * As kotlinc has it, lines 3 to 5 of the class file are an inline function that line 2 calls. A
 * class that only calls is described, and not stored.
 */
class InlineFunctionEditsTest extends InWorkspace {
  private static final String CALLER =
      """
      class StartKt { static long sell(long x) {
        x++;
        x = x * 31;
        x = x %s;
        return Math.abs(x); } }
      """;
  private static final String SMAP =
      """
      SMAP
      Start.kt
      Kotlin
      *S Kotlin
      *F
      + 1 Start.kt
      StartKt
      + 2 Mixing.kt
      MixingKt
      *L
      1#1,2:1
      %s#2,3:3
      *S KotlinDebug
      *F
      + 1 Start.kt
      StartKt
      *L
      2#1:3,3
      *E
      """;

  private void record(String name, int firstLine, String step, int cost, boolean ownClassLoaded)
      throws IOException {
    Path source = elsewhere.write(name + "/StartKt.java", CALLER.formatted(step));
    Path classes = elsewhere.compile(source, name);
    ClassBytes file =
        new ClassBytes("StartKt", Files.readAllBytes(classes.resolve("StartKt.class")));
    Recorded recorded =
        new Recorded()
            .block(
                new ClassInfo(
                    "StartKt", "Start.kt", SMAP.formatted(firstLine), "", file.hash(), Set.of()))
            .block(file)
            .type("StartKt$1", "Start.kt", name)
            .add(100, "StartKt$1.run:1", "StartKt.sell(J)J:3")
            .add(cost, "StartKt.sell(J)J:4")
            .add(400, "StartKt.sell(J)J:5");
    if (ownClassLoaded) {
      recorded.type("MixingKt", "Mixing.kt", name);
    }
    recorded.writeTo(project.path(name));
  }

  private List<String> changes() throws IOException {
    JsonNode diff = hotline("diff", "--format", "json", "a", "b").json();
    assertThat(diff.get("warnings").toString()).doesNotContain("class files");
    return diff.get("lines")
        .valueStream()
        .filter(line -> !line.get("before").equals(line.get("after")))
        .map(
            it ->
                "%s:%s %s to %s"
                    .formatted(
                        it.get("file").asText(), it.get("line"), it.get("before"), it.get("after")))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEditedLineThatMovedIsOneChange(boolean ownClassLoaded) throws IOException {
    record("a", 10, "/ 7", 900, ownClassLoaded);
    record("b", 11, ">> 3", 300, ownClassLoaded);

    assertThat(changes()).containsExactly("Mixing.kt:12 900 to 300");
  }

  @Test
  void anEditedLineThatStayedIsOneChange() throws IOException {
    record("a", 10, "/ 7", 900, false);
    record("b", 10, ">> 3", 300, false);

    assertThat(changes()).containsExactly("Mixing.kt:11 900 to 300");
  }
}

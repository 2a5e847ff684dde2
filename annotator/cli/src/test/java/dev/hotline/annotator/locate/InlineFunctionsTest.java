package dev.hotline.annotator.locate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.bytecode.LineTable.Entry;
import dev.hotline.annotator.bytecode.LineTable.Variable;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ClassInfo;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlineFunctionsTest extends InWorkspace {
  private static final String SMAP =
      """
      SMAP
      Start.kt
      Kotlin
      *S Kotlin
      *F
      + 1 Start.kt
      app/StartKt
      + 2 My Mixing.kt
      util/Mixer
      + 3 fake.kt
      kotlin/jvm/internal/FakeKt
      *L
      1#1,15:1
      4#2,10:16
      1#3:26
      """;
  private static final String CALLS = "*S KotlinDebug\n*F\n+ 1 Start.kt\napp/StartKt\n*L\n";

  private void record(String smap) throws IOException {
    project.record(
        new Recorded()
            .block(new ClassInfo("app.StartKt", "Start.kt", smap, "", 1, Set.of()))
            .add(1, "app.StartKt.main:8")
            .add(20, "app.StartKt.main:18")
            .add(300, "app.StartKt.main:25", "A.f:1")
            .add(4_000, "B.g:2", "app.StartKt.main:26"));
  }

  @ParameterizedTest
  @ValueSource(strings = {CALLS + "8#1:16,10\n*E\n", "*E\n" + CALLS + "8#1,10:16\n*E\n"})
  void inlinedCodeIsOnItsOwnLineAndBelowItsCall(String calls) throws IOException {
    record(SMAP + calls);

    assertThat(jsonReport().selves())
        .isEqualTo(
            Map.of(
                "app/Start.kt:8",
                1L,
                "util/My Mixing.kt:6",
                20L,
                "A.java:1",
                300L,
                "B.java:2",
                4_000L));
    assertThat(jsonReport().totals())
        .containsEntry("app/Start.kt:8", 321L)
        .containsEntry("util/My Mixing.kt:13", 300L);
    assertThat(jsonReport("--charge-to", "app.*").selves()).containsEntry("app/Start.kt:8", 321L);
    assertThat(hotline("export", "--lines").out())
        .contains("app.StartKt.main:8;util.Mixer.<inlined>:13;A.f:1 300\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SMAP\nx\nJava\n*S JSP\n*F\n1 a.jsp\n*L\n1#1,99:1\n*E",
        "SMAP\nx\nKotlin\n*S Kotlin\n*F\n+ 1 a",
        "?"
      })
  void mapWithNoDefaultStratumLeavesTheLinesAsTheyAre(String smap) throws IOException {
    record(smap);
    assertThat(jsonReport().selves()).containsEntry("app/Start.kt:18", 20L);
  }

  @Test
  void copiedObjectIsInThePackageOfItsOriginal() throws IOException {
    record(
        "SMAP\nx\nKotlin\n*S Kotlin\n*F\n+ 1 Later.kt\nutil/LaterKt$later$1\n*L\n1#1,30:1\n*E\n");
    assertThat(jsonReport().selves()).containsEntry("util/Later.kt:18", 20L);
  }

  @Test
  void lambdaBelongsToTheFunctionThatWroteIt() {
    LineTable table =
        new LineTable(
            List.of(new Entry(0, 1), new Entry(10, 20), new Entry(20, 30), new Entry(30, 21)),
            List.of(
                new Variable("$i$a$-inner-Mixer$outer$1\\3\\1", 30, 40),
                new Variable("$i$f$inner\\2\\20", 20, 50),
                new Variable("$i$f$outer", 10, 60)),
            new BitSet(),
            60,
            false);

    assertThat(InlineFunctions.nameAt(table, 1)).isEmpty();
    assertThat(InlineFunctions.nameAt(table, 20)).hasValue("outer");
    assertThat(InlineFunctions.nameAt(table, 30)).hasValue("inner");
    assertThat(InlineFunctions.nameAt(table, 21)).hasValue("outer");
  }
}

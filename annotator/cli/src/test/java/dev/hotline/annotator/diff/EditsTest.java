package dev.hotline.annotator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Profiles a source before and after an edit. A line has the samples that its comment says. */
class EditsTest extends InWorkspace {
  private static final Pattern COST = Pattern.compile("// (\\d+)");
  private static final String SOURCE =
      """
      import java.util.function.LongUnaryOperator;
      class Sum {
        static long mix(long x, int n) {
          x = x * 31 + n; // 100
          x = x / 7; // 900
          x = Math.abs(x) ^ (x >>> 9); // 400
          return x;
        }
        static long mix(long x) {
          return x % 1001; // 250
        }
        static void pipe(LongUnaryOperator[] steps) {
          steps[0] = x -> {
            return x * x + 5; }; // 700
          steps[1] = x -> {
            return Long.reverse(x - 1) / 3; }; // 150
          steps[2] = new LongUnaryOperator() {
            public long applyAsLong(long x) {
              return -x << 4; // 550
            }
          };
        }
      }
      """;

  enum Holds {
    CLASS_FILES,
    INDEXES,
    LINES_ONLY
  }

  private void record(String name, String source, Holds holds) throws IOException {
    Path classes = elsewhere.compile(elsewhere.write(name + "/Sum.java", source), name);
    Recorded whole = new Recorded();
    for (String type : List.of("Sum", "Sum$1", "Sum$2")) {
      if (Files.exists(classes.resolve(type + ".class"))) {
        whole.classFile(classes, type);
      }
    }
    Path file = whole.writeTo(elsewhere.path(name + ".hotline"));
    Profile types = RawProfile.of(classes.resolve(file));
    Recorded recorded = holds == Holds.CLASS_FILES ? whole : new Recorded();
    WindowBuilder window = new WindowBuilder(0);
    for (ClassInfo type : types.classes().values()) {
      recorded.block(type);
      types
          .classFile(type.name(), type.hash())
          .map(it -> ClassFile.eachMethod(it, MethodCode::lineTable))
          .orElse(Map.of())
          .forEach((method, table) -> sample(method, table, source, holds, window));
    }
    recorded.block(window.build()).writeTo(project.path(name));
  }

  private static void sample(
      Method method, LineTable table, String source, Holds holds, WindowBuilder window) {
    for (int line : table.lines().stream().distinct().toList()) {
      Matcher cost = COST.matcher(source.lines().toList().get(line - 1));
      int bci = table.entries().get(table.lines().indexOf(line)).bci() + 1;
      Frame frame =
          holds == Holds.LINES_ONLY
              ? new Frame(method, Frame.NO_BCI, line, FrameKind.JAVA)
              : new Frame(method, bci, line, FrameKind.JAVA);
      for (int left = cost.find() ? Integer.parseInt(cost.group(1)) : 0; left > 0; left--) {
        window.accept(0, Event.CPU, "main", new Frame[] {frame}, 1, Sum.NONE);
      }
    }
  }

  private JsonNode diff(String edited, Holds holds) throws IOException {
    assertThat(edited).isNotEqualTo(SOURCE);
    record("a", SOURCE, holds);
    record("b", edited, holds);
    return hotline("diff", "--format", "json", "a", "b").json();
  }

  /** Every line whose cost differs at all. */
  private static List<String> changes(JsonNode diff) {
    return diff.get("lines")
        .valueStream()
        .filter(line -> !line.get("before").equals(line.get("after")))
        .map(
            line ->
                (line.has("removed") ? "removed " : "")
                    + "%s: %s to %s"
                        .formatted(line.get("line"), line.get("before"), line.get("after")))
        .toList();
  }

  private static void assertNoChange(JsonNode diff) {
    assertThat(changes(diff)).isEmpty();
    assertThat(diff.get("methods")).allMatch(it -> it.get("before").equals(it.get("after")));
  }

  @ParameterizedTest
  @EnumSource
  void commentsAboveAndWithinAMethodAreNoChange(Holds holds) throws IOException {
    JsonNode diff = diff("/** Sums. */\n" + SOURCE.replace("x = x / 7", "\n\nx = x / 7"), holds);

    assertNoChange(diff);
    assertThat(diff.get("lines"))
        .anyMatch(it -> it.get("line").asInt() == 8 && it.get("lineBefore").asInt() == 5);
    assertThat(diff.get("warnings").toString().contains("--no-code"))
        .isEqualTo(holds != Holds.CLASS_FILES);
  }

  @ParameterizedTest
  @EnumSource
  void anEditedLineThatMovedIsOneChange(Holds holds) throws IOException {
    assertThat(changes(diff("\n" + SOURCE.replace("x / 7; // 900", "x >> 3; // 300"), holds)))
        .containsExactly("6: 900 to 300");
  }

  @Test
  void aNewVariableAndARemovedLineLeaveTheOthersAlone() throws IOException {
    String edited =
        SOURCE
            .replace("x = x * 31", "int[] seen = {n}; // 600\n x = x * 31")
            .replace("    x = x / 7; // 900\n", "");

    assertThat(changes(diff(edited, Holds.CLASS_FILES)))
        .containsExactly("removed 5: 900 to 0", "4: 0 to 600");
  }

  @Test
  void swappedLinesAndAStatementWrappedAnewAreNoChange() throws IOException {
    String edited =
        SOURCE
            .replace(
                "x = x * 31 + n; // 100\n    x = x / 7; // 900",
                "x = x / 7; // 900\n x = x * 31 + n; // 100")
            .replace(
                "return Long.reverse(x - 1) / 3; }; // 150",
                "return // 50\n Long\n.reverse(x - 1) / 3; }; // 100");

    assertNoChange(diff(edited, Holds.CLASS_FILES));
  }

  @Test
  void aNewLambdaAndAnonymousClassRenumberTheOthersAndChangeNothing() throws IOException {
    String edited =
        SOURCE.replace(
            "steps[0] =",
            """
            steps[3] = x -> x | 1;
            steps[4] = new LongUnaryOperator() { public long applyAsLong(long x) { return 9; } };
            steps[0] =""");

    assertNoChange(diff(edited, Holds.CLASS_FILES));
  }

  @Test
  void withoutCodeRenumberedLambdasKeepTheirOrder() throws IOException {
    String edited = SOURCE.replace("steps[0] =", "steps[3] = x -> x | 1;\n steps[0] =");

    assertNoChange(diff(edited, Holds.INDEXES));
  }

  @Test
  void aRenamedMethodAndAnOverloadWithAnotherParameterAreNoChange() throws IOException {
    String edited =
        SOURCE.replace("mix(long x)", "\nfold(long x)").replace("int n)", "int n, Object log)");

    assertNoChange(diff(edited, Holds.CLASS_FILES));
  }

  @ParameterizedTest
  @EnumSource
  void aMethodThatOnlyLostItsSamplesIsNotCalledRemoved(Holds holds) throws IOException {
    JsonNode diff = diff("\n" + SOURCE.replace("// 250", ""), holds);

    assertThat(diff.get("methods"))
        .noneMatch(it -> it.has("removed"))
        .anyMatch(it -> it.get("before").asInt() == 250 && it.get("after").asInt() == 0);
  }

  @ParameterizedTest
  @EnumSource
  void costThatMovesInAClassThatTheEditLeftAloneIsAChange(Holds holds) throws IOException {
    String source = SOURCE.replace("return -x << 4; // 550", "x++; // 550\n return x; // 0");
    record("a", source, holds);
    record(
        "b",
        source.replace("x++; // 550", "x++;").replace("// 0", "// 550").replace("1001", "1003"),
        holds);

    assertThat(changes(hotline("diff", "--format", "json", "a", "b").json()))
        .containsExactlyInAnyOrder("19: 550 to 0", "20: 0 to 550");
  }

  @Test
  void costThatMovesToTheNextLineOfAnUnchangedFileIsAChange() throws IOException {
    record("a", SOURCE, Holds.LINES_ONLY);
    record("b", SOURCE.replace("// 100", "").replace("// 900", "// 100"), Holds.LINES_ONLY);

    assertThat(changes(hotline("diff", "--format", "json", "a", "b").json()))
        .containsExactly("5: 900 to 100", "4: 100 to 0");
  }
}

package dev.hotline.annotator.render.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlReportTest extends InWorkspace {
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--raw",
        "-t 20",
        "-e weigh",
        "--charge-to com.acme.Main",
        "--thread worker-*",
        "--from 1s"
      })
  void hasTheFiguresOfTheReport(String view) throws IOException {
    Acme.writeTo(project);
    WrittenPage page = WrittenPage.of(project, view.split(" "));
    JsonNode index = page.part("index");
    List<String> paths = page.paths();
    Map<String, Long> selves = new HashMap<>();
    Map<String, Long> totals = new HashMap<>();
    for (JsonNode line : index.get("lines")) {
      String place = paths.get(line.get("file").asInt()) + ":" + line.get("line");
      selves.put(place, line.get("self").asLong());
      totals.put(place, line.get("total").asLong());
    }
    index.get("other").forEach(r -> selves.put(r.get("name").asText(), r.get("self").asLong()));
    selves.values().removeIf(self -> self == 0);

    assertThat(selves).isEqualTo(jsonReport(view.split(" ")).selves());
    assertThat(totals).isEqualTo(jsonReport(view.split(" ")).totals());
    assertThat(index.at("/timeline/all").valueStream().mapToLong(JsonNode::asLong).sum())
        .isEqualTo(index.get("weight").asLong());
    assertThat(page.boxes().stream().filter(box -> !box.contains(";")))
        .map(root -> Long.valueOf(root.substring(root.lastIndexOf(' ') + 1)))
        .satisfies(
            roots ->
                assertThat(roots.stream().mapToLong(root -> root).sum())
                    .isEqualTo(index.get("weight").asLong()));
  }

  @Test
  void flameGraphHasEachMethodOnceInEachContext() throws IOException {
    Acme.writeTo(project);
    WrittenPage page = WrittenPage.of(project);
    String sum = "com.acme.Main.main;com.acme.Scan.sum";

    assertThat(page.boxes())
        .containsExactly(
            "[GC] 60",
            "[JIT] 40",
            "[JIT];Compile::Optimize 40",
            "com.acme.Main.lambda$main$0 190",
            "com.acme.Main.lambda$main$0;org.lib.Codec.pack 190",
            "com.acme.Main.main 710",
            sum + " 680",
            sum + ";com.acme.Scan.weigh 400",
            sum + ";com.acme.Scan.weigh;com.acme.Scan.weigh 250",
            "com.acme.Main.main;new_array 30");
    assertThat(page.part("flame").get("line")).hasToString("[0,0,0,7,40,6,7,13,13,0]");
  }

  @Test
  void hasEveryWarningOfTheTextReport() throws IOException {
    project.record(
        new Recorded()
            .fact(Fact.ENGINE, "timer")
            .fact(Fact.DIRECTIVES, "{")
            .add(20, "a.Gone.run:3")
            .killed());
    List<String> expected =
        hotline("report", "--verbose", "-d", "absent", "--charge-to", "b.*")
            .err()
            .lines()
            .map(line -> line.replace("hotline: warning: ", ""))
            .toList();
    WrittenPage page = WrittenPage.of(project, "--verbose", "-d", "absent", "--charge-to", "b.*");

    assertThat(expected).hasSizeGreaterThanOrEqualTo(6);
    assertThat(page.warnings()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(page.err())
        .contains(expected)
        .endsWith("wrote my report.html; open it in a browser\n");
  }

  @Test
  void holdsNoMarkupOfTheUsersAndNoAddress() throws IOException {
    project.write("A.java", "class A { // " + MARKUP + "\n}\n");
    project.record(
        new Recorded()
            .fact(Fact.MAIN_CLASS, MARKUP)
            .fact(Fact.WARNING, MARKUP)
            .on(MARKUP)
            .add(9, "A.run:1"));
    WrittenPage page = WrittenPage.of(project, "--thread", MARKUP);

    assertThat(page.source("A.java").get(0)).endsWith(MARKUP);
    assertThat(page.html())
        .doesNotContain("<img", "<!--", "url(", "@import")
        .doesNotContainPattern("(?:src|href)=\"(?!#|data:,\")")
        .contains("content=\"default-src &#39;none&#39;;");
  }

  @Test
  void namesAStaleSourceAndQuotesNoLineOfIt() throws IOException {
    project.write("A.java", "class A {\n  void run() {}\n}\n");
    project.record(new Recorded().add(9, "A.run:2").add(9, "A.run:40"));
    JsonNode index = WrittenPage.of(project).part("index");

    assertThat(index.at("/files/0/stale").asText()).contains("line 40");
    assertThat(index.get("lines").findValuesAsText("text")).containsExactly("", "");
  }

  @Test
  void leavesOutTheColdestSourcesToStayUnderTenMegabytes() throws IOException {
    Random random = new Random(1);
    Recorded recording = new Recorded();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      byte[] noise = new byte[2_000_000];
      random.nextBytes(noise);
      String comment = Base64.getMimeEncoder().encodeToString(noise);
      project.write("C" + i + ".java", "class C { void f() { g(); } }\n/*" + comment + "*/");
      recording.add(900 - i, "C" + i + ".f:1");
      names.add("id=\"part-source-" + i + "\"");
    }
    project.record(recording);
    WrittenPage page = WrittenPage.of(project);

    assertThat(Files.size(project.path("my report.html"))).isLessThan(10_000_000);
    assertThat(page.html()).contains(names.subList(0, 3)).doesNotContain(names.get(3));
    assertThat(page.warnings()).singleElement().asString().contains("lines of C3.java;", "-t");
    assertThat(page.part("index").at("/lines/3/text").asText()).contains("g();");
  }

  @Test
  void saysWhatBecameOfForcedDecisions() throws IOException {
    project.record(
        new Recorded()
            .fact(Fact.JVM_FLAGS, "-XX:CompileCommand=inline,a.B::<init>")
            .add(9, "A.run:2"));

    assertThat(WrittenPage.of(project).html())
        .contains("--inline a.B::&lt;init&gt;: matched nothing");
  }

  @Test
  void saysSoWhenNothingIsLeft() throws IOException {
    Acme.writeTo(project);

    assertThat(WrittenPage.of(project, "-t", "99").warnings())
        .containsExactly("no source file is left to show; lower -t, or widen the filters");
  }

  @Test
  void refusesWhatCannotWorkAndLosesNothing() throws IOException {
    Acme.writeTo(project);
    String source = "src/main/java/com/acme/Scan.java";

    hotline("annotate", "--html", "r.html", "--encoding", "UTF 9").assertFailed(2, "'UTF 9'");
    hotline("annotate", "--encoding", "UTF-8").assertFailed(2, "--html");
    hotline("annotate", "--html", "r.html", "-o", "out").assertFailed(2, "-o");
    hotline("annotate", "--html", "src").assertFailed(2, "directory");
    hotline("annotate", "--html", "absent/r.html").assertFailed(1, "another --html");
    hotline("annotate", "--html", "profile.hotline").assertFailed(1, "will not overwrite");
    hotline("annotate", "--html", source).assertFailed(1, "will not overwrite");
    assertThat(project.path("r.html")).doesNotExist();
    assertThat(project.read(source)).startsWith("package com.acme;");
  }
}

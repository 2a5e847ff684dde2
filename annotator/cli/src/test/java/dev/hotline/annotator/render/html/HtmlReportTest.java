package dev.hotline.annotator.render.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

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
    Map<String, Long> totals = new HashMap<>();
    for (JsonNode line : index.get("lines")) {
      String place = paths.get(line.get("file").asInt()) + ":" + line.get("line");
      totals.put(place, line.get("total").asLong());
    }

    assertThat(page.selvesFrom(0)).isEqualTo(jsonReport(view.split(" ")).selves());
    assertThat(totals).containsAllEntriesOf(jsonReport(view.split(" ")).totals());
    assertThat(index.at("/timeline/all").valueStream().mapToLong(JsonNode::asLong).sum())
        .isEqualTo(index.get("weight").asLong());
  }

  @Test
  void knowsWhenEachSampleWasTakenHoweverLongAndManyTheRecordings() throws IOException {
    Random random = new Random(1);
    for (int run = 1; run <= 2; run++) {
      Recorded recording = new Recorded().fact(Fact.INTERVAL_NANOS, run * 1_000_000);
      for (int slice = 0; slice < run * 1500; slice++) {
        recording.atMillis(100L * slice).add(1 + random.nextInt(5), "A.f:1");
        recording.add(1, "A.g:" + (2 + slice / 400));
      }
      recording.writeTo(project.path("runs/" + run + ".hotline"));
    }

    assertThat(WrittenPage.of(project, "runs").selvesFrom(64_000_000_000L))
        .isEqualTo(jsonReport("--from", "64s", "runs").selves());
  }

  @Test
  void hasEachStackOnceAndALambdaByItsPlace() throws IOException {
    Acme.writeTo(project);
    String sum = "com.acme.Main.main:6;com.acme.Scan.sum";

    assertThat(WrittenPage.of(project).stacks())
        .containsOnly(
            entry("[GC]", 60L),
            entry("[JIT];Compile::Optimize", 40L),
            entry("com.acme.Main.main (lambda at Main.java:7):7;org.lib.Codec.pack:40", 190L),
            entry("com.acme.Main.main:5;new_array", 30L),
            entry(sum, 10L),
            entry(sum + ":6", 70L),
            entry(sum + ":7", 200L),
            entry(sum + ":7;com.acme.Scan.weigh:13", 150L),
            entry(sum + ":7;com.acme.Scan.weigh:13;com.acme.Scan.weigh:13", 250L));
  }

  @Test
  void keepsTheStacksThroughAnIncludedFileAndNoOther() throws IOException {
    project.record(
        new Recorded().add(9, "a.A.f:1", "b.B.g:2", "c.C.h:3").add(4, "a.A.f:5", "c.C.h:3"));

    assertThat(WrittenPage.of(project, "--include-file", "*B.java").stacks())
        .containsOnly(entry("a.A.f:1;b.B.g:2;c.C.h:3", 9L), entry("[Filtered out]", 4L));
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
    assertThat(page.html().split("<details class=\"warning\">", -1)).hasSize(1 + 3);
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

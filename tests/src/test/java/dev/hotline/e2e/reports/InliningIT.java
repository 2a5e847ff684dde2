package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InliningIT {
  private static final int ROUNDS = 15_000_000;

  // The program waits for each of its compilations, so they are certain and print one at a time.
  private static final List<String> PRINTING =
      List.of(
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:FreqInlineSize=80",
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=BackgroundCompilation,Inlined*::*,false",
          "-XX:+PrintCompilation",
          "-XX:CompileCommand=PrintInlining,Inlined*::*",
          "-XX:CompileCommand=dontinline,Inlined::work",
          "-XX:CompileCommand=dontinline,Inlined::fickle");

  @RegisterExtension final Sandbox box = new Sandbox();

  @OnEachJdk
  void decisionsAgreeWithPrintInlining(int jdk) throws Exception {
    assumeTrue(jdk >= 17, "JDK 11 has other compile commands, and reports no deoptimization");
    Host.assumeAllows("cpu-clock");
    Result run =
        box.hotline("run", "--inlining", "--", box.java(Jdks.of(jdk), PRINTING, "Inlined", ROUNDS))
            .succeeded();

    ParsedReport report = box.report("--inlining", "--include-file", "Inlined.java").whole();

    PrintedInlining printed = new PrintedInlining(run.out());
    report.rows("inlining").stream()
        .flatMap(site -> site.required("compilations").valueStream())
        .forEach(decision -> assertAgrees(decision, printed));
    assertThat(callsAt("small", report)).containsExactly("C2 Inlined.small inlined");
    assertThat(callsAt("nested", report)).containsExactly("C2 Inlined.tiny inlined");
    assertThat(callsAt("big", report)).containsExactly("C2 Inlined.big direct");
    assertThat(callsAt("two", report))
        .containsExactlyInAnyOrder(
            "C2 Inlined$Square.area inlined", "C2 Inlined$Ring.area inlined");
    assertThat(callsAt("three", report)).containsExactly("C2 Inlined$Shape.area virtual");
    assertThat(callsAt("intrinsic", report)).containsExactly("C2 java.lang.Math.sqrt intrinsic");
    assertThat(callsAt("lambda", report))
        .containsExactlyInAnyOrder(
            "C2 Inlined$$Lambda.area inlined", "C2 Inlined.lambda$main$0 inlined");
    assertThat(callsAt("loop", report)).containsExactly("C2 OSR Inlined.work direct");
    assertThat(report.rows("inlining").subList(0, 2))
        .extracting(site -> site.required("line").asInt())
        .containsExactly(box.lineOf("Inlined", "loop"), box.lineOf("Inlined", "big"));
    assertThat(report.rows("inlining").get(1).required("limit").toString())
        .matches("\\{.flag.:.FreqInlineSize.,.value.:80,.calleeBytes.:1\\d\\d}");
    JsonNode fickle = report.rows("deoptimizations").get(0);
    assertThat(fickle.required("line").asInt()).isEqualTo(box.lineOf("Inlined", "fickle"));
    assertThat(fickle.at("/reasons/0/reason").asText()).isEqualTo("unstable_if");
    assertThat(report.rows("notKnown")).isEmpty();
  }

  private static void assertAgrees(JsonNode decision, PrintedInlining printed) {
    List<Integer> path =
        decision.required("path").findValues("bci").stream().map(JsonNode::asInt).toList();
    for (JsonNode call : decision.required("calls")) {
      String callee = call.required("callee").asText();
      String reason = call.required("reason").asText();
      int dot = callee.lastIndexOf('.');
      Pattern said =
          Pattern.compile(
              Pattern.quote(callee.substring(0, dot))
                  + "[$/]?[\\w/]*::"
                  + Pattern.quote(callee.substring(dot + 1))
                  + " \\(\\d+ bytes\\) +(failed to inline: |\\()?"
                  + Pattern.quote(reason));
      assertThat(printed.at(decision.required("id").asInt(), path))
          .as("%s", decision)
          .anyMatch(said.asPredicate());
      assertThat(call.required("inlined").asBoolean())
          .as("%s", call)
          .isEqualTo(reason.matches("(force )?inline.*|intrinsic|accessor"));
    }
  }

  @ParameterizedTest
  @CsvSource({"11, ctimer", "17, timer", "25, jfr"})
  void theUsersOwnRecordingAndTheSamplesAreUnharmed(int jdk, String engine) throws Exception {
    Host.assumeAllows(engine);
    Path own = box.file("own.jfr");
    String agent = Sandbox.agent("inlining,engine=" + engine);
    String recording = "-XX:StartFlightRecording=settings=profile,filename=" + own;

    Result run = box.exec(box.java(Jdks.of(jdk), agent, recording, "Split", 2500)).succeeded();

    ParsedReport report = box.report("--inlining").whole().splitsThreeToOne();
    assertThat(report.json().required("notKnown").toString()).doesNotContain("were not recorded");
    assertThat(run.messages())
        .singleElement()
        .asString()
        .matches(".*profile.hotline(; the Flight Recorder took many stacks[^;]*;[^;]*)?");
    if (!engine.equals("jfr")) {
      assertThat(run.out()).contains("Started recording 1.");
    }
    assertThat(RecordingFile.readAllEvents(own))
        .extracting(event -> event.getEventType().getName())
        .contains("jdk.JVMInformation", "jdk.Shutdown");
    assertThat(box.temporary()).isEmptyDirectory();
  }

  @Test
  void anAttachHasTheDecisionsOfWhatItRecompiles() throws Exception {
    Running target = BusyProgram.start(box, Jdks.of(25), "caller");

    box.hotline("attach", target.pid(), "--inlining", "--recompile", "--duration=5s").succeeded();

    assertThat(box.report("--inlining", "--include-file", "Busy.java").whole().rows("inlining"))
        .anyMatch(site -> site.path("reason").asText().equals("inline (hot)"));
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void nothingOfItIsLoadedWhenItIsOff() throws Exception {
    Host.assumeAllows("ctimer");
    String[] itsClasses = {"JitRecorder", "JfrJit", " jdk.jfr."};

    assertThat(classesLoadedWith("engine=ctimer,inlining")).contains(itsClasses);
    assertThat(classesLoadedWith("engine=ctimer")).doesNotContain(itsClasses);
  }

  private String classesLoadedWith(String options) throws Exception {
    return box.exec(
            box.java(Jdks.target(), Sandbox.agent(options), "-Xlog:class+load", "Split", 50))
        .succeeded()
        .out();
  }

  /** The tier, the callee and the outcome of each call on a line, in the code that ran longest. */
  private List<String> callsAt(String comment, ParsedReport report) throws IOException {
    int line = box.lineOf("Inlined", comment);
    return report.rows("inlining").stream()
        .filter(site -> site.required("line").asInt() == line)
        .map(site -> site.at("/compilations/0"))
        .flatMap(
            code ->
                code.required("calls")
                    .valueStream()
                    .map(
                        call ->
                            code.required("tier").asText()
                                + (code.required("osr").asBoolean() ? " OSR " : " ")
                                + call.required("callee").asText()
                                + " "
                                + call.required("outcome").asText()))
        .toList();
  }
}

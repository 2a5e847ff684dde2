package dev.hotline.lsp;

import static dev.hotline.lsp.FakeEditor.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.format.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCall;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.CallHierarchyPrepareParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolTest {
  private static final String MAIN_TEXT =
      """
      package com.acme;

      class Main {
        public static void main(String[] args) {
          Scan.sum(new int[9]);
        }
      }
      """;
  private static final String SCAN_TEXT =
      """
      package com.acme;

      class Scan {
        static long sum(int[] data) {
          long sum = 0;
          for (int x : data) {
            sum += org.lib.Codec.pack(x); // 🔥
          }
          return sum;
        }
      }
      """;
  private static final String MAIN = "com.acme.Main.main([Ljava/lang/String;)V:5";
  private static final String SUM = "com.acme.Scan.sum([I)J";
  private static final String PACK = "org.lib.Codec.pack(I)I:40";
  private static final List<String> HINTS = List.of("6 19.9%", "7 80.0% in Codec.pack");

  private Path root;
  private String main;
  private String scan;
  private FakeEditor editor;

  @BeforeEach
  void writeSources(@TempDir Path temporary) throws IOException {
    root = temporary.toRealPath().resolve("my (own) project");
    main = write("src/main/java/com/acme/Main.java", MAIN_TEXT).toUri().toString();
    scan = write("src/main/java/com/acme/Scan.java", SCAN_TEXT).toUri().toString();
  }

  @AfterEach
  void nothingElseWasSaid() throws Exception {
    editor.close();
    assertThat(editor.messages).isEmpty();
    assertThat(editor.diagnostics).isEmpty();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.setLastModifiedTime(
        Files.writeString(root.resolve(name), text), FileTime.fromMillis(1_000_000));
  }

  private static Recorded recorded(int packing) {
    return new Recorded()
        .type("com.acme.Main", "Main.java", "")
        .type("com.acme.Scan", "Scan.java", "")
        .add(1, MAIN, SUM + ":5")
        .add(199, MAIN, SUM + ":6")
        .add(packing, MAIN, SUM + ":7", PACK);
  }

  /** In one step, so that the server cannot see half of it. */
  private Path record(String name, Recorded recording) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.move(
        recording.writeTo(root.resolve("partial")), root.resolve(name), REPLACE_EXISTING);
  }

  private void start(Map<String, String> settings) throws Exception {
    editor = new FakeEditor(root, settings, true);
    editor.open(scan, SCAN_TEXT);
  }

  private void startLoaded() throws Exception {
    record("profile.hotline", recorded(800));
    start(Map.of());
    editor.awaitRefresh();
  }

  private String hover(int line) throws Exception {
    HoverParams params =
        new HoverParams(new TextDocumentIdentifier(scan), new Position(line - 1, 8));
    return get(editor.documents().hover(params)).getContents().getRight().getValue();
  }

  private List<String> lenses() throws Exception {
    return get(editor.documents().codeLens(new CodeLensParams(new TextDocumentIdentifier(scan))))
        .stream()
        .map(it -> it.getRange().getStart().getLine() + 1 + " " + it.getCommand().getTitle())
        .toList();
  }

  @Test
  void linesThatMatterHaveHintsAndTheirMethodALens() throws Exception {
    startLoaded();
    assertThat(editor.hints(scan)).isEqualTo(HINTS);
    InlayHint hot = editor.rawHints(scan).get(1);
    assertThat(hot.getPosition().getCharacter()).isEqualTo(SCAN_TEXT.split("\n")[6].length());
    assertThat(get(editor.documents().resolveInlayHint(hot)).getTooltip().getRight().getValue())
        .isEqualTo(hover(7));
    assertThat(lenses()).containsExactly("4 100.0% total, 100.0% self");
    assertThat(get(editor.server.heat(new TextDocumentIdentifier(scan))))
        .containsExactly(new FigureServer.Heat(5, 4, false), new FigureServer.Heat(6, 4, false));
  }

  @Test
  void anEditorThatAsksOnlyOnceGetsItsHints() throws Exception {
    record("profile.hotline", recorded(80_000));
    editor = new FakeEditor(root, Map.of(), false);
    editor.open(scan, SCAN_TEXT);
    assertThat(editor.hints(scan)).containsExactly("7 99.8% in Codec.pack");
  }

  @Test
  void hintsFollowEditsAndTheirUndo() throws Exception {
    startLoaded();
    String longer = SCAN_TEXT.replace("class", "// a\n// b\n// c\nclass");
    editor.type(scan, longer);
    assertThat(editor.hints(scan)).containsExactly("9 19.9%", "10 80.0% in Codec.pack");
    editor.type(scan, longer.replace("pack(x)", "pack(x + 1)"));
    assertThat(editor.hints(scan)).containsExactly("9 19.9%", "10 80.0% outdated");
    assertThat(lenses()).containsExactly("7 100.0% total, 100.0% self, outdated");
    assertThat(hover(10)).contains("**Outdated:**");
    editor.type(scan, SCAN_TEXT);
    assertThat(editor.hints(scan)).isEqualTo(HINTS);
  }

  @Test
  void aHoverHasTheErrorAndLinksThatFollowEditsElsewhere() throws Exception {
    startLoaded();
    String target = main.replace("(", "%28").replace(")", "%29");
    editor.open(main, "\n\n" + MAIN_TEXT);
    assertThat(hover(7))
        .contains("**80.0% ±2.5** of the CPU time (800 samples)")
        .contains("**Called from**\n- 80.0% Main.main, [Main.java:7](" + target + "#L7)")
        .contains("**Calls**\n- 80.0% Codec.pack, Codec.java:40");
    editor.documents().didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(main)));
    assertThat(hover(7)).contains(target + "#L5)");
    HoverParams cold = new HoverParams(new TextDocumentIdentifier(scan), new Position(0, 0));
    assertThat(get(editor.documents().hover(cold))).isNull();
  }

  @Test
  void aCommandSwitchesBetweenEventsAndOutlastsAProfileThatLacksThem() throws Exception {
    record(
        "profile.hotline",
        new Recorded()
            .of(Event.CPU, 1)
            .add(9, SUM + ":6")
            .and(Event.ALLOC, 1 << 20)
            .add(900, SUM + ":7")
            .and(Event.LOCK, 1));
    start(Map.of());
    editor.awaitRefresh();

    switchEvent();
    assertThat(get(editor.server.events()))
        .isEqualTo(new FigureServer.EventChoice("alloc", List.of("cpu", "alloc", "lock")));
    assertThat(editor.hints(scan)).singleElement().asString().startsWith("7 100.0%");
    switchEvent();
    assertThat(editor.hints(scan)).isEmpty();
    switchEvent("alloc");
    assertThat(get(editor.server.events()).shown()).isEqualTo("alloc");

    record("profile.hotline", recorded(800));
    editor.awaitRefresh();
    assertThat(editor.hints(scan)).isEqualTo(HINTS);
  }

  private void switchEvent(Object... name) throws Exception {
    ExecuteCommandParams command = new ExecuteCommandParams("hotline.switchEvent", List.of(name));
    get(editor.server.getWorkspaceService().executeCommand(command));
    editor.awaitRefresh();
  }

  @Test
  void namesStayTextInAHover() throws Exception {
    record("profile.hotline", recorded(1).add(800, MAIN, SUM + ":7", "org.lib.<b>.[x]_*`y`:4"));
    start(Map.of());
    editor.awaitRefresh();
    assertThat(hover(7)).contains("\\<b\\>.\\[x\\]\\_\\*\\`y\\`").doesNotContain("<b>");
  }

  @Test
  void theCallHierarchyFollowsTheSamples() throws Exception {
    startLoaded();
    CallHierarchyItem sum =
        get(editor
                .documents()
                .prepareCallHierarchy(
                    new CallHierarchyPrepareParams(
                        new TextDocumentIdentifier(scan), new Position(6, 8))))
            .get(0);
    assertThat(sum.getRange().getStart()).isEqualTo(new Position(3, 2));
    assertThat(
            get(
                editor
                    .documents()
                    .callHierarchyIncomingCalls(new CallHierarchyIncomingCallsParams(sum))))
        .extracting(
            it -> it.getFrom().getName() + " " + it.getFrom().getDetail(),
            it -> it.getFrom().getUri(),
            it -> it.getFromRanges().get(0).getStart().getLine())
        .containsExactly(tuple("Main.main 100.0%", main, 4));
    List<CallHierarchyOutgoingCall> callees =
        get(
            editor
                .documents()
                .callHierarchyOutgoingCalls(new CallHierarchyOutgoingCallsParams(sum)));
    assertThat(callees)
        .extracting(it -> it.getTo().getName() + " " + it.getTo().getDetail())
        .containsExactly("Codec.pack 80.0%, no source");
    CallHierarchyIncomingCallsParams back =
        new CallHierarchyIncomingCallsParams(callees.get(0).getTo());
    assertThat(get(editor.documents().callHierarchyIncomingCalls(back)))
        .extracting(it -> it.getFrom().getName())
        .containsExactly("Scan.sum");
  }

  private List<String> symbols(String query) throws Exception {
    // With a location, the two kinds of symbol are the same on the wire.
    return get(editor.server.getWorkspaceService().symbol(new WorkspaceSymbolParams(query)))
        .map(
            old ->
                old.stream()
                    .map(
                        it ->
                            it.getName() + " @" + it.getLocation().getRange().getStart().getLine())
                    .toList(),
            now ->
                now.stream()
                    .map(
                        it ->
                            it.getName()
                                + " @"
                                + it.getLocation().getLeft().getRange().getStart().getLine())
                    .toList());
  }

  @Test
  void theHottestOwnLinesAreSymbols() throws Exception {
    startLoaded();
    assertThat(symbols("hot"))
        .containsExactly("hot 01: 80.0% in Codec.pack @6", "hot 02: 19.9% @5");
    assertThat(symbols("Hotel")).isEmpty();
  }

  @Test
  void theNewestProfileIsShownAlsoWhileItGrows() throws Exception {
    Files.setLastModifiedTime(
        record("profile.hotline", recorded(800)), FileTime.fromMillis(2_000_000));
    start(Map.of());
    editor.awaitRefresh();
    Path growing = record("module/profile.hotline", recorded(200).killed());
    editor.awaitRefresh();
    assertThat(editor.hints(scan)).contains("7 50.0% in Codec.pack");
    recorded(1_400).writeTo(growing);
    while (!editor.hints(scan).contains("7 80.0% in Codec.pack")) {
      editor.awaitRefresh();
    }
  }

  @Test
  void settingsChooseTheProfileAndAnEarlierOne() throws Exception {
    record("a.hotline", recorded(3_200));
    record("b.hotline", recorded(800));
    start(Map.of("profile", "b.hotline"));
    editor.awaitRefresh();
    assertThat(editor.hints(scan)).isEqualTo(HINTS);
    editor
        .server
        .getWorkspaceService()
        .didChangeConfiguration(
            new DidChangeConfigurationParams(
                Map.of("hotline", Map.of("profile", "b.hotline", "before", "a.hotline"))));
    editor.awaitRefresh();
    assertThat(editor.hints(scan))
        .containsExactly("6 19.9% (no clear change)", "7 80.0% in Codec.pack (-75%)");
    assertThat(hover(7)).contains("**Change:** 3.2 s to 800 ms a run");
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', there is no profile.hotline",
    "'', not a profile at all, profile.hotline",
    "profile.hotline, '', profile.hotline"
  })
  void aMissingOrDamagedProfileIsOneMessage(String chosen, String content, String said)
      throws Exception {
    if (!content.isEmpty()) {
      write("profile.hotline", content);
    }
    start(Map.of("profile", chosen));
    assertThat(editor.awaitMessage()).startsWith("Hotline: ").contains(said);
    assertThat(editor.hints(scan)).isEmpty();
    Thread.sleep(500);
    record("profile.hotline", recorded(800));
    editor.awaitRefresh();
    assertThat(editor.hints(scan)).isEqualTo(HINTS);
  }

  @Test
  void theFiguresGoWithTheirProfile() throws Exception {
    startLoaded();
    Files.delete(root.resolve("profile.hotline"));
    assertThat(editor.awaitMessage()).contains("there is no profile.hotline");
    assertThat(editor.hints(scan)).isEmpty();
  }

  @Test
  void aDocumentMayHaveAnyKindOfUri() throws Exception {
    startLoaded();
    String unencoded = "file:" + root + "/src/main/java/com/acme/Scan.java";
    editor.open(unencoded, SCAN_TEXT);
    assertThat(editor.hints(unencoded)).isEqualTo(HINTS);
    String library = "jdt://contents/lib.jar/org.lib/Codec.class?=shop/%5C/lib.jar";
    editor.open(
        library,
        "package org.lib; class Codec { int pack(int x) {" + "\n".repeat(39) + "return x;\n}}");
    assertThat(editor.hints(library)).singleElement().asString().startsWith("40 80.0%");
    editor.open("untitled:Untitled-1", SCAN_TEXT);
    assertThat(editor.hints("untitled:Untitled-1")).isEmpty();
    assertThat(editor.hints("file:///never/opened%00.java")).isEmpty();
  }

  @Test
  void itOutlivesABrokenMessageAndEndsInOrder() throws Exception {
    startLoaded();
    editor.toServer.write("Content-Length: 5\r\n\r\n{\"a\":".getBytes(UTF_8));
    assertThat(editor.hints(scan)).isEqualTo(HINTS);
    get(editor.server.shutdown());
    editor.server.exit();
    assertThat(get(editor.served)).isTrue();
  }
}

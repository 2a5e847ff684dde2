package dev.hotline.e2e.reports;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Allocated;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The HTML report, used in a browser with the mouse and with the keyboard. */
@ParameterizedClass
@EnumSource(Browser.Kind.class)
class HtmlIT {
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>";
  private static final String FILE = "<img src=x onerror=alert(1)> #%.java";
  private static final String SELECTED = ".row[aria-current]";

  @RegisterExtension final Sandbox box = new Sandbox();

  private static final String OWN = "[aria-label='Your lines'] tbody ";
  private static final String ANYWHERE = "[aria-label=Lines] tbody ";

  // A browser takes seconds to start, so each serves all the tests.
  private static @Nullable Browser started;

  private final Browser browser = requireNonNull(started);

  @Parameter Browser.Kind kind;

  @BeforeParameterizedClassInvocation
  static void startBrowser(Browser.Kind kind) {
    started = new Browser(kind);
  }

  @AfterParameterizedClassInvocation
  static void closeBrowser() {
    if (started != null) {
      started.close();
      started = null;
    }
  }

  @AfterEach
  void thePageLoggedNothingAndAskedForNothing() {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests()).allMatch(url -> url.matches("file:.*\\.html([#?].*)?|data:.*"));
  }

  private Path write(Object... options) throws Exception {
    box.hotline("annotate", "--html", "report.html", options).succeeded();
    return box.file("report.html");
  }

  private void awaitLine(Object line) {
    browser.find(SELECTED + "[data-line='" + line + "']");
  }

  @Test
  @Smoke
  void leadsFromTheHottestLineOfARealRunToItsSourceAndInstructions() throws Exception {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "this expects x86-64 code");
    // Or on a busy machine C1's code, which does not inline, runs for long while C2 waits.
    List<String> program = box.java(Jdk.CURRENT, "-Xbatch", "Mixer", 1000);
    box.hotline("run", "--format", "none", "--inlining", "--", program).succeeded();
    List<JsonNode> lines = box.report().rows("own");
    int hottest = lines.get(0).get("line").asInt();
    List<String> source = Files.readAllLines(box.programs().resolve("Mixer.java"));
    browser.open(write("-d", box.programs()), "");

    assertThat(browser.text("tbody a")).isEqualTo("Mixer.java:" + hottest);
    assertThat(browser.text("tbody .minor").replace(",", ""))
        .isEqualTo("" + lines.get(0).get("self"));
    browser.find("tbody a").click();
    assertThat(browser.text(SELECTED + " code")).isEqualTo(source.get(hottest - 1));
    assertThat(browser.run("return location.hash")).isEqualTo("#Mixer.java:" + hottest);
    assertThat(browser.texts(".t-keyword")).contains("long");

    browser.find(SELECTED).click();
    assertThat(browser.texts(".assembly .own .mnemonic")).containsAnyOf("imul", "xor", "shr");
    assertThat(browser.texts(".assembly .own .figure")).anyMatch(share -> share.endsWith("%"));
    assertThat(browser.text(".figures")).contains("±");
    browser.find("[aria-label=Callers] a").click();
    awaitLine(1 + source.indexOf("      x = mix(x);"));
    assertThat(browser.text(SELECTED + " + .detail [aria-label=Callees]")).contains("Mixer.mix");
    assertThat(browser.text(SELECTED + " + .detail .decision")).contains("inlined", "Mixer.mix");

    browser.press("1");
    browser.find("[data-view=lines]");
    browser.press("n");
    awaitLine(hottest);
    browser.press("n");
    awaitLine(lines.get(1).get("line"));
    browser.press("p");
    awaitLine(hottest);

    browser.press("5");
    assertThat(browser.texts(".lane b")).contains("All", "C2");
    browser.actions().keyDown(Keys.SHIFT).sendKeys(Keys.ARROW_RIGHT).keyUp(Keys.SHIFT).perform();
    assertThat(browser.text(".readout")).contains("--from 0");

    // Without the JVM's start the line has a larger share, and so have its instructions.
    double half = box.report().rows("recordings").get(0).get("elapsedNanos").asDouble() / 2e9;
    browser.open(box.file("report.html"), "#Mixer.java:" + hottest + "?from=" + half);
    browser.find(SELECTED).click();
    assertThat(browser.text(".instructions h3")).isEqualTo("Instructions");
    assertThat(sumOfPercentages(".instructions summary .muted"))
        .isCloseTo(sumOfPercentages(SELECTED + " .self"), within(2.0));
  }

  private double sumOfPercentages(String selector) {
    return browser.texts(selector).stream()
        .mapToDouble(text -> Double.parseDouble(text.replaceAll("<|%.*", "")))
        .sum();
  }

  @Test
  void worksByKeyboardAndKeepsNamesAsText() throws Exception {
    Path page = writeHostile(Event.CPU);
    browser.open(page, "");

    assertThat(browser.text("h1")).startsWith(MARKUP);
    assertThat(browser.text("#cautions")).contains(MARKUP);
    assertThat(browser.texts("tbody a")).startsWith(FILE + ":302", FILE + ":2");
    assertThat(browser.text("tbody .text")).contains(MARKUP);
    assertNoImage();
    browser.press("j", Keys.ENTER);
    awaitLine(302);
    String fragment = browser.run("return location.hash").toString();
    browser.press("k");
    awaitLine(2);
    browser.press(Keys.ENTER);
    assertThat(browser.text("[aria-label=Callees]")).contains(MARKUP);
    assertNoImage();

    browser.press("4");
    assertThat(browser.texts(".graph .box")).hasSize(3).anyMatch(name -> name.contains(MARKUP));
    assertNoImage();
    browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
    awaitLine(302);

    browser.press("/", "INNER onerror");
    browser.find("[data-view=other]");
    assertThat(browser.texts("[aria-label=Methods] tbody a")).containsExactly(MARKUP + ".inner");
    assertNoImage();

    browser.open(page, fragment);
    awaitLine(302);
    assertThat(browser.run(isOnScreen(), browser.find(SELECTED))).isEqualTo(true);
    String background = "return getComputedStyle(document.body).backgroundColor";
    Object before = browser.run(background);
    browser.press("t");
    assertThat(browser.run(background)).isNotEqualTo(before);
    browser.find(".strip i").click();
    awaitLine(2);
  }

  @Test
  void givesBytesInTheirUnitAndLetsNothingBeLoaded() throws Exception {
    Path page = writeHostile(Event.ALLOC);
    browser.open(page, "#flame");
    browser.find(".graph [data-node='2']").click();
    assertThat(browser.text(".chosen")).contains("75.0%", "300 KiB");
    browser.find(".graph [data-node='2']").click();
    awaitLine(302);

    String load =
        "return new Promise(done => { addEventListener('securitypolicyviolation',"
            + " e => done(e.violatedDirective));"
            + " fetch('data:,').catch(() => {}); })";
    assertThat(browser.run(load)).isEqualTo("connect-src");
    browser.open(page, "#absent.java:1");
    assertThat(browser.text("h2")).isEqualTo("Not in this report");
  }

  @Test
  void leadsWithOwnLinesAndEveryViewFollowsTheSelectedTime() throws Exception {
    Shop.writeTo(box);
    browser.open(write(Shop.OWN), "");
    assertThat(browser.text("#intro")).contains("Your code: com.acme.*");
    assertThat(browser.texts(OWN + "a")).startsWith("Shop.java:306", "Shop.java:309");
    assertThat(browser.texts(OWN + ".why")).startsWith("in Table.put", "in Text.matches");
    assertThat(browser.text("[aria-label=Libraries] tbody")).contains("Tomcat", "200");

    dragOverTheTimeline(20, Shop.SLICES - 1);
    assertThat(browser.text("#selection")).startsWith("From 2 s to 6 s");
    ParsedReport later = box.report(Shop.OWN, "--from", "2s");
    browser.press("1");
    assertThat(rows(OWN)).isEqualTo(rows(later, "own"));
    assertThat(rows(ANYWHERE)).isEqualTo(rows(later, "lines"));
    browser.find(OWN + "a").click();
    assertThat(browser.text(SELECTED + " .self"))
        .isEqualTo(percent(later.rows("own").get(0).get("self"), later));
    browser.find(SELECTED).click();
    assertThat(browser.text(".inlining h3")).isEqualTo("Inlining");
    assertThat(browser.text(".decision .figure")).isEqualTo(browser.text(SELECTED + " .total"));
    browser.press("2");
    assertThat(browser.texts("[aria-label=Methods] tbody a"))
        .contains("Shop.main (lambda at Shop.java:315)")
        .doesNotContain("Shop.load");
    browser.press("4");
    assertThat(browser.texts(".graph .box")).contains("Shop.price").doesNotContain("Shop.load");

    browser.find("#selection").click();
    browser.find("#selection[hidden]");
    assertThat(browser.texts(".graph .box")).contains("Shop.load");
  }

  private void dragOverTheTimeline(int firstSlice, int lastSlice) {
    browser.find("[href='#timeline']").click();
    WebElement plot = browser.find(".plot");
    IntUnaryOperator offset =
        slice -> (int) (((slice + 0.5) / Shop.SLICES - 0.5) * plot.getRect().width);
    browser
        .actions()
        .moveToElement(plot, offset.applyAsInt(firstSlice), 0)
        .clickAndHold()
        .moveToElement(plot, offset.applyAsInt(lastSlice), 0)
        .release()
        .perform();
  }

  /** The place, the self and the total of each row that has a self. */
  private Set<String> rows(String table) {
    List<String> places = browser.texts(table + "a");
    List<String> selves = browser.texts(table + ".self");
    List<String> totals = browser.texts(table + ".total");
    return IntStream.range(0, places.size())
        .filter(i -> !selves.get(i).isEmpty())
        .mapToObj(i -> places.get(i) + " " + selves.get(i) + " " + totals.get(i))
        .collect(toSet());
  }

  private static Set<String> rows(ParsedReport report, String key) {
    return report.rows(key).stream()
        .filter(row -> row.get("self").asLong() > 0)
        .map(
            row ->
                "%s:%s %s %s"
                    .formatted(
                        Path.of(row.get("file").asText()).getFileName(),
                        row.get("line"),
                        percent(row.get("self"), report),
                        percent(row.get("total"), report)))
        .collect(toSet());
  }

  private static String percent(JsonNode weight, ParsedReport report) {
    double percent = 100 * weight.asDouble() / (double) report.samples();
    return String.format(Locale.ROOT, percent < 1 ? "%.2f%%" : "%.1f%%", percent);
  }

  @Test
  void aWalkUpKeepsToTheSamplesOfItsFirstLine() throws Exception {
    Shop.writeTo(box);
    String callers = SELECTED + " + .detail [aria-label=Callers] ";
    browser.open(write(Shop.OWN), "#org/lib/Buffer.java:50");
    browser.find(SELECTED).click();
    browser.find(callers + "a").click();
    awaitLine(40);
    assertThat(browser.texts(callers + ".name")).containsExactly("org.lib.Text.matches");
    assertThat(browser.text(".trail")).contains("Buffer.java:50 ‹ Regex.java:40");
    browser.reload();
    assertThat(browser.texts(callers + ".name")).containsExactly("org.lib.Text.matches");

    browser.find(".trail a:last-child").click();
    browser.find(callers + "tr:nth-child(2)");
    assertThat(browser.texts(callers + ".name"))
        .containsExactly("org.lib.Text.matches", "org.lib.Text.format");
    browser.back();
    browser.find(".trail");
    browser.find("[aria-label='Nearest lines of yours'] a").click();
    awaitLine(309);
  }

  @Test
  void theFlameGraphFindsWhatIsTooNarrowToDrawAndKeepsTheStacksOfAnIncludedFile() throws Exception {
    Shop.writeTo(box);
    browser.open(write(Shop.OWN), "#flame");
    assertThat(browser.texts(".graph .box")).doesNotContain("Regex.needle");
    browser.find(".flame-bar input").sendKeys("regex");
    // The needle is in Regex.compile's samples once, and once on its own.
    assertThat(browser.text(".matches .sum")).endsWith("1,202 samples in 2 methods");
    assertThat(browser.texts(".mark")).hasSize(2);
    browser.find(".mark").click();
    browser.find(".box.above");
    assertThat(browser.text(".box.match.selected")).isEqualTo("Regex.needle");

    browser.open(write(Shop.OWN, "--include-file", "*/Text.java"), "#flame");
    assertThat(browser.texts(".graph .box"))
        .contains("Shop.price", "Text.matches", "Buffer.grow", "[Filtered out]")
        .doesNotContain("Shop.load");
  }

  @Test
  void backAndReloadKeepThePlaceTheZoomTheSelectionAndTheTheme() throws Exception {
    Shop.writeTo(box);
    browser.open(write(Shop.OWN), "");
    browser.press("t");
    String theme = "return getComputedStyle(document.body).backgroundColor";
    Object switched = browser.run(theme);
    dragOverTheTimeline(20, 39);
    browser.press("4");
    browser.find(".graph");
    browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.SPACE);
    assertThat(browser.texts(".box.above")).containsExactly("All", "Shop.main");
    browser.press(Keys.ENTER);
    awaitLine(309);
    browser.press(Keys.ENTER);
    browser.find(".detail");
    browser.run("scrollBy(0, 123)");
    double top = topOf(SELECTED);

    browser.reload();
    browser.find(SELECTED + " + .detail");
    assertThat(topOf(SELECTED)).isCloseTo(top, within(2.0));
    assertThat(browser.run(theme)).isEqualTo(switched);
    browser.press("3");
    browser.find("[data-view=files]");
    browser.back();
    browser.find(SELECTED + " + .detail");
    assertThat(topOf(SELECTED)).isCloseTo(top, within(2.0));
    browser.back();
    assertThat(browser.text(".chosen")).contains("Shop.price", "400 samples");
    browser.reload();
    assertThat(browser.texts(".box.above")).containsExactly("All", "Shop.main");
    assertThat(browser.text("#selection")).startsWith("From 2 s to 4 s");
  }

  private double topOf(String selector) {
    String script = "return arguments[0].getBoundingClientRect().top";
    return ((Number) browser.run(script, browser.find(selector))).doubleValue();
  }

  @Test
  void aSecondClickFindsTheSameLineAndANarrowWindowCutsNoFigure() throws Exception {
    Shop.writeTo(box);
    browser.open(write(Shop.OWN), "#com/acme/Shop.java:312");
    WebElement row = browser.find("[data-line='309']");
    browser.run("scrollBy(0, arguments[0].getBoundingClientRect().bottom + 20 - innerHeight)", row);
    browser.actions().moveToElement(row).click().perform();
    browser.find("[data-line='309'] + .detail");
    // Any sooner, it would be a double click, which selects a word.
    browser.actions().pause(Duration.ofMillis(700)).click().perform();
    browser.find(SELECTED + "[data-line='309'][aria-expanded=false]");

    Dimension size = browser.window().getSize();
    String cut =
        """
        return [...document.querySelectorAll('.list .figure, html')]
            .filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent.slice(0, 30))""";
    try {
      browser.open(write(Shop.OWN, "--to", "1s"), "");
      assertThat(browser.text(OWN + ".self")).isEqualTo("100.0%");
      for (int width : List.of(500, 940, 1000)) {
        browser.window().setSize(new Dimension(width, size.height));
        assertThat((List<?>) browser.run(cut)).as("at %d px", width).isEmpty();
      }
    } finally {
      browser.window().setSize(size);
    }
  }

  @Test
  void saysItsRangeAndHasATitleOfItsOwn() throws Exception {
    Shop.writeTo(box);
    Path page = write("--from", "2s");
    browser.open(page, "#timeline");
    assertThat(browser.text(".readout b")).isEqualTo("From 2 s on");
    Object title = browser.run("return document.title");
    browser.open(Files.copy(page, box.file("other.html")), "#timeline");
    assertThat(browser.run("return document.title"))
        .isNotEqualTo(title)
        .asString()
        .startsWith("other.html");
  }

  private void assertNoImage() {
    assertThat(browser.run("return document.images.length")).isEqualTo(0L);
  }

  private static String isOnScreen() {
    return "const { x, y } = arguments[0].getBoundingClientRect();"
        + " return arguments[0].contains(document.elementFromPoint(x + 5, y + 5))";
  }

  @Test
  void anotherEventOpensAtTheSamePlace() throws Exception {
    Files.writeString(box.file("A.java"), "class A { void f() {\n  g();\n} }\n");
    Frame[] stack = {new Frame(new Method("A", "f", "()V"), 0, 2, FrameKind.C2)};
    WindowBuilder window = new WindowBuilder(0);
    window.accept(0, Event.CPU, "main", stack, 7, Sum.NONE);
    window.accept(0, Event.ALLOC, "main", stack, 3 << 20, Sum.NONE);
    Frame[] other = {new Frame(new Method("A", "f", "()V"), 0, 1, FrameKind.C2)};
    window.accept(0, Event.ALLOC, "main", other, 1 << 20, Sum.NONE);
    Path profile = box.file(ProfileFile.DEFAULT_NAME);
    ProfileFile.create(profile);
    try (ProfileWriter out = new ProfileWriter(profile, 1)) {
      out.write(new Run().with(Fact.EVENTS, "cpu,alloc"));
      out.write(window.build());
      out.write(new Status(1_000_000_000, 1_000_000_000, 0, 0, true));
    }
    browser.open(write(), "#A.java:2");
    assertThat(browser.text(SELECTED)).contains("100.0%");

    browser.find("#events [value=alloc]").click();

    browser.find("#events [value=alloc][aria-pressed=true]");
    assertThat(browser.text(SELECTED)).contains("75.0%", "g();");
    assertThat(browser.text("#intro")).contains("4 MiB allocated");

    browser.press("e");

    browser.find("#events [value=cpu][aria-pressed=true]");
    assertThat(browser.text(SELECTED)).contains("100.0%");
  }

  private void save(Event event, WindowBuilder window) throws Exception {
    Path profile = box.file(ProfileFile.DEFAULT_NAME);
    ProfileFile.create(profile);
    try (ProfileWriter out = new ProfileWriter(profile, 1)) {
      out.write(new Run().with(Fact.EVENT, event));
      out.write(window.build());
      out.write(new Status(4_000_000_000L, 4_000_000_000L, 0, 0, true));
    }
  }

  @Test
  void linesOfEqualCostAreInTheOrderOfTheReport() throws Exception {
    Frame asks = new Frame(new Method("A", "f", "()V"), 0, 2, FrameKind.C2);
    Frame works = new Frame(new Method("A", "f", "()V"), 4, 3, FrameKind.C2);
    Frame library = new Frame(new Method("org.lib.Table", "put", "()V"), 0, 9, FrameKind.C2);
    WindowBuilder window = new WindowBuilder(0);
    window.accept(0, Event.CPU, "main", new Frame[] {library, asks}, 1, Sum.NONE);
    window.accept(0, Event.CPU, "main", new Frame[] {works}, 1, Sum.NONE);
    save(Event.CPU, window);

    browser.open(write("--own", "A"), "");

    assertThat(browser.texts(OWN + "a"))
        .hasSize(2)
        .isEqualTo(
            box.report("--own", "A").rows("own").stream()
                .map(it -> "A.java:" + it.get("line"))
                .toList());
  }

  @Test
  void namesTheClassesOfALineAndSaysWhetherItKeptGrowing() throws Exception {
    Frame own = new Frame(new Method("A", "f", "()V"), 0, 2, FrameKind.C2);
    Frame library = new Frame(new Method("org.lib.Table", "put", "()V"), 0, 9, FrameKind.C2);
    WindowBuilder window = new WindowBuilder(0);
    for (int i = 0; i < 80; i++) {
      int quarter = i / 20;
      boolean early = quarter == 0;
      Frame mark = Allocated.surviving(Allocated.markOf(early ? "[B" : "a.Node"), quarter, false);
      Frame[] stack = early ? new Frame[] {mark, own} : new Frame[] {mark, library, own};
      window.accept(quarter * 1_000_000_000L, Event.LIVE, "main", stack, 1 << 20, Sum.NONE);
    }
    save(Event.LIVE, window);
    Path page = write("--own", "A");
    browser.open(page, "");

    assertThat(browser.texts(OWN + ".why"))
        .containsExactly("growing, Node and byte[], in Table.put");
    assertThat(browser.texts(ANYWHERE + ".why")).containsExactly("growing, Node", "steady, byte[]");
    browser.find(OWN + "a").click();
    browser.find(SELECTED).click();
    assertThat(browser.texts("[aria-label=Classes] tr"))
        .containsExactly("60 MiB75.0%a.Node", "20 MiB25.0%byte[]");
    assertThat(browser.text(".growth")).contains("kept growing", "20 MiB25.0%", "last quarter");

    browser.open(page, "#A.java:2?from=2&to=4");
    browser.find(SELECTED).click();
    assertThat(browser.texts("[aria-label=Classes] tr")).containsExactly("40 MiB100.0%a.Node");
    assertThat(browser.text(".growth h3")).contains("the whole run");
  }

  /** No compiler would give these names, so the profile is written as the agent would write it. */
  private Path writeHostile(Event event) throws Exception {
    String code =
        "void outer() {\n inner(); }" + "\n".repeat(299) + "void inner() {\n f(\"%s\"); }";
    Files.writeString(box.file(FILE), code.formatted(MARKUP) + "\n".repeat(300));
    Frame outer = new Frame(new Method(MARKUP, "outer", "()V"), 0, 2, FrameKind.C2);
    Frame inner = new Frame(new Method(MARKUP, "inner", "()V"), 0, 302, FrameKind.C2);
    WindowBuilder window = new WindowBuilder(0);
    for (int i = 0; i < 400; i++) {
      Frame[] stack = i % 4 == 0 ? new Frame[] {outer} : new Frame[] {inner, outer};
      window.accept(0, event, MARKUP, stack, event == Event.CPU ? 1 : 1024, Sum.NONE);
    }
    Path profile = box.file(ProfileFile.DEFAULT_NAME);
    ProfileFile.create(profile);
    try (ProfileWriter out = new ProfileWriter(profile, Files.size(profile))) {
      out.write(new Run().with(Fact.MAIN_CLASS, MARKUP).with(Fact.WARNING, MARKUP));
      out.write(new ClassInfo(MARKUP, FILE, "", "", 1, Set.of()));
      out.write(window.build());
      out.write(new Status(1_000_000_000, 1_000_000_000, 0, 0, true));
    }
    return write("--event", event, "--thread", MARKUP);
  }
}

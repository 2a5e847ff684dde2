package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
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
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** The HTML report, used in a browser with the mouse and with the keyboard. */
class HtmlIT {
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>";
  private static final String FILE = "<img src=x onerror=alert(1)> #%.java";
  private static final String SELECTED = ".row[aria-current]";

  @RegisterExtension final Sandbox box = new Sandbox();

  @AutoClose private static Browser browser;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterEach
  void thePageLoggedNothingAndAskedForNothing() {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests())
        .isNotEmpty()
        .allMatch(url -> url.matches("file:.*/report\\.html|data:,"));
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
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "only x86-64 code is decoded");
    // Or on a busy machine C1's code, which does not inline, runs for long while C2 waits.
    List<String> program = box.java(Jdk.CURRENT, "-Xbatch", "Mixer", 1000);
    box.hotline("run", "--format", "none", "--inlining", "--", program).succeeded();
    List<JsonNode> lines = box.report().rows("lines");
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
    browser.press(Keys.ENTER);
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
    browser.press(Keys.ARROW_RIGHT);
    assertThat(browser.text(".readout")).contains("--from 0");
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
    browser.find(".graph [data-box='2']").click();
    assertThat(browser.text(".chosen")).contains("75.0%", "300 KiB");
    browser.find(".graph [data-box='2']").click();
    awaitLine(302);

    String load =
        "return new Promise(done => { onsecuritypolicyviolation = e => done(e.violatedDirective);"
            + " new Image().src = location.href; })";
    assertThat(browser.run(load)).isEqualTo("img-src");
    assertThat(browser.console()).anyMatch(line -> line.contains("img-src"));
    browser.open(page, "#absent.java:1");
    assertThat(browser.text("h2")).isEqualTo("Not in this report");
  }

  private void assertNoImage() {
    assertThat(browser.run("return document.images.length")).isEqualTo(0L);
  }

  private static String isOnScreen() {
    return "const { x, y } = arguments[0].getBoundingClientRect();"
        + " return arguments[0].contains(document.elementFromPoint(x + 5, y + 5))";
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

package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Makes {@code docs/html.svg} from a real report. Its name keeps it out of an ordinary build. */
class HtmlScreenshot {
  private static final double PIXELS_PER_INCH = 96;
  private static final int WIDTH = 1200;
  private static final int HEIGHT = 820;

  // Printing does not scroll, and clips each word anew, so what is out of sight is taken out.
  private static final String SCROLL =
      """
      const rows = [...document.querySelectorAll('.rows .row')];
      rows.slice(0, rows.findIndex(row => row.ariaCurrent) - 4).forEach(row => row.remove());
      const code = [...document.querySelectorAll('.assembly tr')];
      const hottest = code.findIndex(row => row.querySelector('i')?.style.getPropertyValue('--heat') === '1');
      code.filter((row, i) => Math.abs(i - hottest) > 4).forEach(row => row.remove());
      for (const box of document.querySelectorAll('.assembly, .chunk, aside')) {
        box.style.cssText = 'overflow: visible; content-visibility: visible';
      }
      document.querySelector('.listing').style.padding = 0;
      scrollTo(0, 0);
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void theHottestLineUnfolded() throws Exception {
    Host.assumeInstalled("pdftocairo");
    Host.assumeInstalled("scour");
    Jdk jdk = Jdks.of(25);
    Files.copy(
        Sandbox.CHECKOUT.resolve("examples/01-hot-line/HotLine.java"), box.file("HotLine.java"));
    box.exec(jdk.tool("javac"), "HotLine.java").succeeded();
    box.hotline("run", "--inlining", "--", jdk.java(), "HotLine").succeeded();
    box.hotline("annotate", "--html", "report.html").succeeded();
    try (Browser browser = new Browser(Browser.Kind.CHROMIUM)) {
      browser.devTools("Emulation.setEmulatedMedia", Map.of("media", "screen"));
      browser.open(box.file("report.html"), "");
      browser.find("tbody a").click();
      browser.find(".row[aria-current]").click();
      browser.find(".row .t-keyword");
      browser.find(".assembly");
      browser.run(SCROLL);
      Map<String, Object> paper = new HashMap<>(Map.of("printBackground", true, "pageRanges", "1"));
      paper.put("paperWidth", WIDTH / PIXELS_PER_INCH);
      paper.put("paperHeight", HEIGHT / PIXELS_PER_INCH);
      List.of("Top", "Right", "Bottom", "Left").forEach(side -> paper.put("margin" + side, 0));
      Object pdf = browser.devTools("Page.printToPDF", paper).get("data");
      Files.write(box.file("page.pdf"), Base64.getDecoder().decode(String.valueOf(pdf)));
    }
    Path picture = Sandbox.CHECKOUT.resolve("docs/html.svg");
    box.exec("pdftocairo", "-svg", "page.pdf", "page.svg").succeeded();
    box.exec("scour", "--set-precision=4", "--shorten-ids", "--indent=none", "page.svg", picture)
        .succeeded();

    assertThat(picture).content().contains("<use").doesNotContain("<image");
  }
}

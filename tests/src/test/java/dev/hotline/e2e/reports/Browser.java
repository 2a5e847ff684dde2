package dev.hotline.e2e.reports;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.hotline.e2e.harness.Host;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;

/** The installed Chromium, headless and with no network. Without one the test is skipped. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  // It warns that it has no typed bindings for this Chromium's protocol, and we use none.
  private static final Logger BINDINGS = Logger.getLogger("org.openqa.selenium.devtools");

  private final ChromeDriver driver;

  Browser() {
    BINDINGS.setLevel(Level.SEVERE);
    ChromeOptions options = new ChromeOptions();
    options.setBinary(installed("chromium"));
    options.addArguments(
        "--headless",
        "--window-size=1360,900",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--remote-debugging-pipe");
    if (Host.isRoot()) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    options.setImplicitWaitTimeout(PATIENCE);
    // Given both programs, Selenium does not run its manager, which downloads and reports its use.
    File executable = installed("chromedriver");
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(executable).build(), options);
  }

  private static File installed(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseGet(() -> abort(program + " is not installed"));
  }

  /** Loads a page anew, and forgets what earlier ones logged. */
  void open(Path page, String fragment) {
    driver.get("about:blank");
    console();
    requests();
    driver.get(page.toUri() + fragment);
    find("body[data-view]");
  }

  /** Waits until there is such an element. */
  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The text of each such element, once there is one. */
  List<String> texts(String selector) {
    find(selector);
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) run(script, selector)).stream().map(String::valueOf).toList();
  }

  String text(String selector) {
    return texts(selector).get(0);
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Runs the body of a function in the page, and waits for a promise that it returns. */
  Object run(String script, Object... arguments) {
    Object result = driver.executeScript(script, arguments);
    return result == null ? "" : result;
  }

  /** Sends a command of the DevTools protocol. */
  Map<String, Object> devTools(String command, Map<String, Object> parameters) {
    return driver.executeCdpCommand(command, parameters);
  }

  /** All that was written to the console, errors and refusals too, since the last call. */
  List<String> console() {
    return log("browser").toList();
  }

  /** The addresses that were asked for since the last call. */
  List<String> requests() {
    return log("performance")
        .filter(event -> event.contains("\"Network.requestWillBeSent\""))
        .map(
            event -> {
              Object at = new Json().toType(event, Json.MAP_TYPE);
              for (String key : List.of("message", "params", "request", "url")) {
                at = ((Map<?, ?>) at).get(key);
              }
              return String.valueOf(at);
            })
        .toList();
  }

  private Stream<String> log(String kind) {
    return driver.manage().logs().get(kind).getAll().stream().map(LogEntry::getMessage);
  }

  @Override
  public void close() {
    driver.quit();
  }
}

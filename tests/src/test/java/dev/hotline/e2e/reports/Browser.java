package dev.hotline.e2e.reports;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.hotline.e2e.harness.Host;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.bidi.module.Network;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;

/** An installed browser, headless and with no network. Without it the test is skipped. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  // It warns that it has no typed bindings for this Chromium's protocol, and we use none.
  private static final Logger BINDINGS = Logger.getLogger("org.openqa.selenium.devtools");

  private final RemoteWebDriver driver;
  // Firefox sends these as they happen, where Chromium keeps a log.
  private final Queue<String> logged = new ConcurrentLinkedQueue<>();
  private final Queue<String> asked = new ConcurrentLinkedQueue<>();

  enum Kind {
    CHROMIUM,
    FIREFOX
  }

  // Given both programs, Selenium does not run its manager, which downloads and reports its use.
  Browser(Kind kind) {
    BINDINGS.setLevel(Level.SEVERE);
    driver = kind == Kind.CHROMIUM ? chromium() : firefox();
    driver.manage().timeouts().implicitlyWait(PATIENCE);
    if (kind == Kind.FIREFOX) {
      LogInspector log = new LogInspector(driver);
      log.onConsoleEntry(entry -> logged.add(entry.getText()));
      log.onJavaScriptException(entry -> logged.add(entry.getText()));
      new Network(driver).onBeforeRequestSent(sent -> asked.add(sent.getRequest().getUrl()));
    }
  }

  private static RemoteWebDriver chromium() {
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
    File executable = installed("chromedriver");
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(executable).build(), options);
  }

  private static RemoteWebDriver firefox() {
    FirefoxOptions options = new FirefoxOptions().enableBiDi();
    options.setBinary(installed("firefox-esr", "firefox").toPath());
    options.addArguments("-headless", "-width", "1360", "-height", "900");
    options.addPreference("network.dns.disabled", true).addPreference("network.proxy.type", 0);
    File executable = installed("geckodriver");
    return new FirefoxDriver(
        new GeckoDriverService.Builder().usingDriverExecutable(executable).build(), options);
  }

  private static File installed(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(directory -> Stream.of(names).map(name -> new File(directory, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseGet(() -> abort(String.join(" or ", names) + " is not installed"));
  }

  /** Loads a page anew, and forgets what earlier ones logged. */
  void open(Path page, String fragment) {
    driver.get("about:blank");
    console();
    requests();
    driver.get(page.toUri() + fragment);
    find("body[data-view]");
  }

  void back() {
    driver.navigate().back();
  }

  void reload() {
    driver.navigate().refresh();
    find("body[data-view]");
  }

  WebDriver.Window window() {
    return driver.manage().window();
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

  Actions actions() {
    return new Actions(driver);
  }

  void press(CharSequence... keys) {
    actions().sendKeys(keys).perform();
  }

  /** Runs the body of a function in the page, and waits for a promise that it returns. */
  Object run(String script, Object... arguments) {
    Object result = driver.executeScript(script, arguments);
    return result == null ? "" : result;
  }

  /** Sends a command of Chromium's DevTools protocol. */
  Map<String, Object> devTools(String command, Map<String, Object> parameters) {
    return ((ChromeDriver) driver).executeCdpCommand(command, parameters);
  }

  /** All that was written to the console since the last call, and the errors. */
  List<String> console() {
    return driver instanceof ChromeDriver ? log("browser").toList() : drain(logged);
  }

  /** The addresses that were asked for since the last call. */
  List<String> requests() {
    if (!(driver instanceof ChromeDriver)) {
      return drain(asked);
    }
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

  private static List<String> drain(Queue<String> events) {
    List<String> all = new ArrayList<>();
    for (String event = events.poll(); event != null; event = events.poll()) {
      all.add(event);
    }
    return all;
  }

  @Override
  public void close() {
    driver.quit();
  }
}

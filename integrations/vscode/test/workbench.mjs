import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE_MILLIS = 1_000 * Number(process.env.PATIENCE ?? 180);
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.quickSuggestions": { other: false, comments: false },
  "extensions.ignoreRecommendations": true,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
};

/** The first truthy answer. */
export async function until(what, ask) {
  for (const end = Date.now() + PATIENCE_MILLIS; Date.now() < end; await sleep(200)) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A real VS Code, as code-server in Chromium, with an extension installed. */
export class Workbench {
  async open(home, vsix, folder) {
    const data = join(home, "data");
    const flags = ["--config", join(home, "config.yaml"), "--user-data-dir", data];
    // With no gallery it asks no other machine for anything.
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: home };
    mkdirSync(join(data, "User"), { recursive: true });
    writeFileSync(join(data, "User/settings.json"), JSON.stringify(SETTINGS));
    writeFileSync(flags[1], "auth: none\nbind-addr: 127.0.0.1:0\n");
    execFileSync("code-server", [...flags, "--install-extension", vsix], { env });
    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
    this.server = spawn("code-server", [...flags, ...quiet], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    let log = "";
    this.server.stdout.on("data", (more) => {
      log += more;
    });
    const address = await until("code-server", () => /http:\/\/127\.0\.0\.1:\d+/.exec(log)?.[0]);
    this.browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 640 } });
    this.page.setDefaultTimeout(PATIENCE_MILLIS);
    await this.page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  }

  async close() {
    await this.browser?.close();
    if (this.server) {
      process.kill(-this.server.pid);
    }
  }

  /** Chooses a row of the list that is open at the top. */
  async pick(text) {
    await this.page
      .locator(".quick-input-list .monaco-list-row", { hasText: text })
      .first()
      .click();
  }

  async answer(text) {
    await this.page.locator(".quick-input-box input").fill(text);
  }

  async command(title) {
    await this.page.keyboard.press("F1");
    await this.answer(`>${title}`);
    await this.pick(title);
  }

  async goTo(name) {
    await this.page.keyboard.press("F1");
    await this.answer(name);
    await this.pick(name.startsWith(":") ? /line/i : name);
  }

  /** The line on the screen that has some code: its number, its text with any hint, and its bar. */
  lineWith(code) {
    return this.page.evaluate((wanted) => {
      const all = (selector) => [...document.querySelectorAll(`.editor-instance ${selector}`)];
      const textOf = (it) => it.textContent.replaceAll("\u00a0", " ").replaceAll("\u200a", " ");
      const line = all(".view-line").find((it) => textOf(it).includes(wanted));
      const top = line?.getBoundingClientRect().top;
      const beside = (selector) =>
        all(selector).find((it) => Math.abs(it.getBoundingClientRect().top - top) < 3);
      const bar = beside(".glyph-margin-widgets > *");
      return {
        number: Number(beside(".line-numbers")?.textContent),
        text: line ? textOf(line) : "",
        bar: bar ? getComputedStyle(bar).backgroundImage : "",
      };
    }, code);
  }
}

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { copyFileSync, cpSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { until, Workbench } from "./workbench.mjs";

const HOT = "known.contains(key";
const HOT_LINE = 11;
const target = fileURLToPath(new URL("../target/", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "vscode-test-"));
const project = join(home, "my orders");
const profile = join(project, "profile.hotline");
const code = new Workbench();
let recorded;

function hotLineOnce(what, holds) {
  return until(what, async () => {
    const line = await code.lineWith(HOT);
    return holds(line) && line;
  });
}

const percentOf = (line) => Number(/\{\s*(\d+\.\d)%/.exec(line.text)?.[1]);
const isRed = (line) =>
  atob(/base64,([\w+/=]*)/.exec(decodeURIComponent(line.bar))?.[1] ?? "").includes("#e5252a");

async function recordingEnds(task) {
  await code.page.locator(".terminal-wrapper.active .xterm").first().waitFor();
  await until(`the end of ${task}`, () => {
    const saved = statSync(profile, { throwIfNoEntry: false });
    return saved && saved.size > 1_000 && Date.now() - saved.mtimeMs > 10_000;
  });
  await code.command("View: Toggle Panel Visibility");
}

before(async () => {
  cpSync(fileURLToPath(new URL("project", import.meta.url)), project, { recursive: true });
  await code.open(home, join(target, "hotline.vsix"), project);
  await code.goTo("Orders.java");
  await hotLineOnce("the source", (line) => line.number === HOT_LINE);
});

afterEach((it) => code.page?.screenshot({ path: join(target, `${it.name}.png`) }));

after(async () => {
  await code.close();
  rmSync(home, { recursive: true, maxRetries: 10 });
});

test("a Maven project is profiled, and its hot line shows its figure", async () => {
  await code.command("Hotline: Profile Lines");
  await code.pick("Run com.acme.Orders");
  await recordingEnds("the run");
  recorded = await hotLineOnce("a hint and a bar", (line) => percentOf(line) > 15 && isRed(line));
  assert.equal(recorded.number, HOT_LINE);
  assert.match(recorded.text, /in ArrayList\.contains/);
  await code.page.locator(".codelens-decoration", { hasText: "% total" }).first().waitFor();
});

test("the figure stays on its line when three lines are typed above", async () => {
  await code.goTo(":7");
  await code.page.keyboard.press("End");
  await code.page.keyboard.type(
    "\n\n// These three lines were typed after the run.\nprivate int repeats;",
  );
  const moved = await hotLineOnce(
    "the move",
    (line) => line.number === HOT_LINE + 3 && isRed(line),
  );
  // Until the server has answered, the editor moves the old hint by itself.
  const list = code.page.locator(".pane", {
    has: code.page.locator(".pane-header", { hasText: /^Hot Lines$/i }),
  });
  await list.locator(".pane-header").click();
  const row = list.locator(".monaco-list-row", { hasText: `Orders.java:${HOT_LINE + 3}` });
  await row.locator(".monaco-tl-twistie").click();
  await list.locator(".monaco-list-row", { hasText: "from Orders.main" }).waitFor();
  assert.equal(moved.text, recorded.text);
  assert.deepEqual(await code.lineWith(HOT), { ...recorded, number: HOT_LINE + 3 });
  await code.page.screenshot({ path: join(target, "vscode.png") });
});

test("a hover leads to the caller", async () => {
  await code.goTo(`:${HOT_LINE + 3}:18`);
  await code.command("Show or Focus Hover");
  await code.page.locator(".monaco-hover a", { hasText: "Orders.java:32" }).click();
  await code.page.locator(".statusbar", { hasText: "Ln 32," }).waitFor();
});

test("an edited line is outdated until the edit is undone", async () => {
  await code.goTo(`:${HOT_LINE + 3}:28`);
  await code.page.keyboard.type("+1");
  await hotLineOnce(
    "its mark",
    (line) => line.text.includes("% outdated") && line.bar && !isRed(line),
  );
  await code.page.keyboard.press("Control+z");
  await hotLineOnce("its return", (line) => line.text === recorded.text && isRed(line));
});

test("a running JVM is attached to, and the earlier profile is opened", async () => {
  copyFileSync(profile, join(project, "first.hotline"));
  rmSync(profile);
  await hotLineOnce("the figures to go", (line) => line.text && !percentOf(line) && !line.bar);
  const jvm = spawn("java", ["-Dorders=100000000", "-cp", "target/classes", "com.acme.Orders"], {
    cwd: project,
  });
  try {
    await until("the JVM", () => statSync(`/proc/${jvm.pid}/task`).nlink > 12);
    await code.command("Hotline: Attach to a JVM");
    await code.pick(`${jvm.pid}, Java`);
    await code.page.locator(".quick-input-title", { hasText: "how long" }).waitFor();
    await code.answer("3s");
    await code.page.keyboard.press("Enter");
    await until("a new profile", () => statSync(profile, { throwIfNoEntry: false }));
    await recordingEnds("the attach");
  } finally {
    jvm.kill();
  }
  await code.goTo(`:${HOT_LINE}`);
  await hotLineOnce("its figure", (line) => percentOf(line) > 15 && line.number === HOT_LINE + 3);
  await code.command("Hotline: Hide the Figures");
  await hotLineOnce("the figures to go", (line) => line.text && !percentOf(line) && !line.bar);
  await code.command("Hotline: Open Profile");
  await code.pick("first.hotline");
  await hotLineOnce("the first figure", (line) => line.text === recorded.text);
});

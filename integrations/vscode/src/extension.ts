import { commands, type ExtensionContext, tasks, window, workspace } from "vscode";
import { colourGutters } from "./gutter";
import { listHotLines } from "./hot-lines";
import { attach, profile } from "./record";
import { Server } from "./server";

const PROFILES = "**/profile.hotline";

async function pickProfile(title: string): Promise<string | undefined> {
  const defaultUri = workspace.workspaceFolders?.[0]?.uri;
  return (await window.showOpenDialog({ title, defaultUri }))?.[0]?.fsPath;
}

async function hasProfile(): Promise<boolean> {
  return (
    workspace.getConfiguration("hotline").get("profile", "") !== "" ||
    (await workspace.findFiles(PROFILES, "**/node_modules", 1)).length > 0
  );
}

async function chooseEvent(server: Server): Promise<void> {
  const client = await server.running();
  const events = await client?.sendRequest<{ shown: string; all: string[] }>("hotline/events");
  if (!events?.shown) {
    void window.showInformationMessage("Hotline shows no profile. Record or open one first.");
    return;
  }
  const picked = await window.showQuickPick(
    events.all.map((label) => ({ label, description: label === events.shown ? "shown" : "" })),
    { title: "Choose the Event" },
  );
  if (picked) {
    await commands.executeCommand("hotline.switchEvent", picked.label);
  }
}

export function activate(context: ExtensionContext): void {
  const server = new Server(context);
  const watcher = workspace.createFileSystemWatcher(PROFILES, false, true, true);
  const actions: Record<string, () => Promise<void>> = {
    profile: () => profile(context, server),
    attach: () => attach(context, server),
    async open() {
      const file = await pickProfile("Open Profile");
      return file ? server.show({ profile: file }) : undefined;
    },
    async compare() {
      const file = await pickProfile("Compare with an Earlier Profile");
      return file ? server.show({ ...server.chosen, before: file }) : undefined;
    },
    event: () => chooseEvent(server),
    newest: () => server.show({ profile: "", before: "" }),
    hide: () => server.stop(),
  };

  // Most projects have no profile, and should pay for no JVM.
  async function showIfThereIsOne(): Promise<void> {
    if ((await server.running()) || (await hasProfile())) {
      await server.show(server.chosen).catch((it: Error) => window.showErrorMessage(it.message));
    }
  }

  context.subscriptions.push(
    ...Object.entries(actions).map(([name, action]) =>
      commands.registerCommand(`hotline.${name}`, action),
    ),
    colourGutters(server),
    listHotLines(server),
    watcher,
    watcher.onDidCreate(showIfThereIsOne),
    // The user may have told the watcher to leave the profile out.
    tasks.onDidEndTask((it) => it.execution.task.source === "Hotline" && showIfThereIsOne()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("hotline")) {
        server.chosen = {};
        void showIfThereIsOne();
      }
    }),
    { dispose: () => server.stop() },
  );
  void showIfThereIsOne();
}

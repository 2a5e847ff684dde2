import {
  type ExtensionContext,
  ProcessExecution,
  Task,
  tasks,
  type WorkspaceFolder,
  window,
  workspace,
} from "vscode";
import { runsIn } from "./builds";
import { hotline } from "./java";
import type { Server } from "./server";

async function currentFolder(): Promise<WorkspaceFolder | undefined> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    throw new Error("Hotline saves its profile in a folder. Open the project's folder first.");
  }
  const uri = window.activeTextEditor?.document.uri;
  return (
    (uri && workspace.getWorkspaceFolder(uri)) ??
    (folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick())
  );
}

/** In a terminal, where the program has its input and Ctrl-C ends it. No shell sees the words. */
async function record(
  context: ExtensionContext,
  server: Server,
  folder: WorkspaceFolder,
  name: string,
  words: string[],
): Promise<void> {
  const { command, args } = hotline(context, ...words);
  const execution = new ProcessExecution(command, args, { cwd: folder.uri.fsPath });
  server.chosen = { ...server.chosen, profile: "" };
  await tasks.executeTask(new Task({ type: "hotline" }, folder, name, "Hotline", execution, []));
}

export async function profile(context: ExtensionContext, server: Server): Promise<void> {
  const folder = await currentFolder();
  if (!folder) {
    return;
  }
  const document = window.activeTextEditor?.document;
  const source =
    document?.uri.scheme === "file"
      ? { path: document.uri.fsPath, text: document.getText() }
      : undefined;
  const own = workspace.getConfiguration("hotline", folder).get<string[]>("command", []);
  const runs = [
    ...(own.length > 0 ? [{ label: "Run hotline.command", words: own }] : []),
    ...runsIn(folder.uri.fsPath, source),
  ];
  if (runs.length === 0) {
    throw new Error(
      "Hotline found nothing to run. Open a class with a main method, or set hotline.command.",
    );
  }
  const run = await window.showQuickPick(
    runs.map((it) => ({ ...it, detail: it.words.join(" ") })),
    { title: "Profile Lines" },
  );
  if (run) {
    await server.output("--version");
    await record(context, server, folder, run.label, ["run", "--", ...run.words]);
  }
}

export async function attach(context: ExtensionContext, server: Server): Promise<void> {
  const folder = await currentFolder();
  if (!folder) {
    return;
  }
  const jvms = [...(await server.output("ps")).matchAll(/^ *(\d+) +\S+ +(\S+) +(.*)$/gm)].map(
    ([, pid = "", version, name = ""]) => ({
      pid,
      label: name,
      description: `${pid}, Java ${version}`,
    }),
  );
  if (jvms.length === 0) {
    throw new Error("Hotline found no JVM that it can attach to. Start the program first.");
  }
  const jvm = await window.showQuickPick(jvms, {
    title: "Attach to a JVM",
    matchOnDescription: true,
  });
  const duration =
    jvm &&
    (await window.showInputBox({
      title: "Record for how long?",
      value: "30s",
      prompt: "As 10s or 2m",
    }));
  if (jvm && duration) {
    await record(context, server, folder, `Attach to ${jvm.pid}`, [
      "attach",
      `--duration=${duration}`,
      jvm.pid,
    ]);
  }
}

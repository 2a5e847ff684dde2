import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, EventEmitter, type ExtensionContext, workspace } from "vscode";
import {
  CallHierarchyPrepareRequest,
  type DynamicFeature,
  LanguageClient,
  type StaticFeature,
} from "vscode-languageclient/node";
import { hotline } from "./java";

export const LANGUAGES = ["java", "kotlin", "scala", "groovy"];

// These are meant for the user's programs. A debugger's agent in them would print on our stdout.
const JVM_OPTIONS = /^(JAVA_TOOL|JDK_JAVA|_JAVA)_OPTIONS$/;
const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !JVM_OPTIONS.test(name)),
);

/** What a command has chosen to show, in place of the settings. */
export interface Choice {
  profile?: string;
  before?: string;
}

class Client extends LanguageClient {
  /** VS Code asks only one provider for a call hierarchy, and that should be the Java server. */
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    const method = "registrationType" in feature ? feature.registrationType.method : "";
    if (method !== CallHierarchyPrepareRequest.method) {
      super.registerFeature(feature);
    }
  }
}

/** `hotline lsp`, which runs only while there is something to show. */
export class Server {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private starting: Promise<LanguageClient> | undefined;
  chosen: Choice = {};

  constructor(private readonly context: ExtensionContext) {}

  async running(): Promise<LanguageClient | undefined> {
    const client = await this.starting?.catch(() => undefined);
    return client?.isRunning() ? client : undefined;
  }

  async show(choice: Choice): Promise<void> {
    this.chosen = choice;
    this.starting ??= this.start();
    try {
      const client = await this.starting;
      await client.sendNotification("workspace/didChangeConfiguration", {
        settings: this.settings(),
      });
    } catch (failure) {
      this.starting = undefined;
      throw failure;
    }
  }

  async stop(): Promise<void> {
    const client = await this.running();
    this.starting = undefined;
    await client?.dispose();
    await commands.executeCommand("setContext", "hotline.running", false);
    this.changed.fire();
  }

  private settings(): Record<string, string> {
    const settings = workspace.getConfiguration("hotline");
    return {
      profile: this.chosen.profile ?? settings.get("profile", ""),
      before: this.chosen.before ?? settings.get("before", ""),
      event: settings.get("event", ""),
    };
  }

  private async start(): Promise<LanguageClient> {
    await this.output("--version");
    const server = { ...hotline(this.context, "lsp"), options: { env: ENVIRONMENT } };
    const client = new Client("hotline", "Hotline", server, {
      documentSelector: LANGUAGES.map((language) => ({ language })),
      initializationOptions: () => this.settings(),
    });
    client.onNotification("$/hotline/changed", () => this.changed.fire());
    await client.start();
    await commands.executeCommand("setContext", "hotline.running", true);
    return client;
  }

  /** What a brief command prints. */
  async output(...words: string[]): Promise<string> {
    const { command, args } = hotline(this.context, ...words);
    try {
      return (await promisify(execFile)(command, args, { env: ENVIRONMENT })).stdout;
    } catch (cause) {
      const said = (cause as { stderr?: string }).stderr?.trim() || String(cause);
      throw new Error(
        `Hotline did not run with ${command}. Set hotline.java to a java of version 17 or later. (${said})`,
      );
    }
  }
}

import { join } from "node:path";
import { type ExtensionContext, workspace } from "vscode";

export interface CommandLine {
  command: string;
  args: string[];
}

/** Starts the Hotline that is inside this extension. */
export function hotline(context: ExtensionContext, ...words: string[]): CommandLine {
  const home = process.env.JAVA_HOME;
  const command =
    workspace.getConfiguration("hotline").get("java", "") ||
    (home ? join(home, "bin", "java") : "java");
  // The JVM would log its warnings to stdout, which the editor reads as the protocol.
  const flags = ["-Xlog:disable", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];
  return {
    command,
    args: [...flags, "-jar", context.asAbsolutePath("target/hotline.jar"), ...words],
  };
}

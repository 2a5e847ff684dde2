import { basename } from "node:path";
import {
  Disposable,
  EventEmitter,
  type Location,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  workspace,
} from "vscode";
import {
  CallHierarchyIncomingCallsRequest,
  type CallHierarchyItem,
  CallHierarchyPrepareRequest,
  type LanguageClient,
  type SymbolInformation,
  WorkspaceSymbolRequest,
} from "vscode-languageclient/node";
import { LANGUAGES, type Server } from "./server";

/** A hot line, or a call on the way to one. */
interface Row {
  label: string;
  place: Location;
  method?: CallHierarchyItem;
}

async function hottest(client: LanguageClient): Promise<Row[]> {
  const symbols = await client.sendRequest(WorkspaceSymbolRequest.type, { query: "hot" });
  return ((symbols ?? []) as SymbolInformation[]).map(({ name, location }) => ({
    label: name.replace(/^hot \d+: /, ""),
    place: client.protocol2CodeConverter.asLocation(location),
  }));
}

/** The server knows the methods of open documents only. */
async function methodAt(
  client: LanguageClient,
  place: Location,
): Promise<CallHierarchyItem | undefined> {
  const document = await workspace.openTextDocument(place.uri);
  const at = client.code2ProtocolConverter.asTextDocumentPositionParams(
    document,
    place.range.start,
  );
  return (await client.sendRequest(CallHierarchyPrepareRequest.type, at))?.[0];
}

async function callersOf(client: LanguageClient, row: Row): Promise<Row[]> {
  const item = row.method ?? (await methodAt(client, row.place));
  const calls =
    item && (await client.sendRequest(CallHierarchyIncomingCallsRequest.type, { item }));
  return (calls ?? []).map(({ from, fromRanges }) => ({
    label: `${from.detail} from ${from.name}`,
    place: client.protocol2CodeConverter.asLocation({
      uri: from.uri,
      range: fromRanges[0] ?? from.range,
    }),
    method: from,
  }));
}

function itemOf({ label, place, method }: Row): TreeItem {
  const item = new TreeItem(label, TreeItemCollapsibleState.Collapsed);
  if (!method?.detail?.endsWith("no source")) {
    item.description = `${basename(place.uri.path)}:${place.range.start.line + 1}`;
    item.command = {
      title: "Open",
      command: "vscode.open",
      arguments: [place.uri, { selection: place.range }],
    };
  }
  return item;
}

/** The view of the hottest own lines, each with its sampled callers beneath it. */
export function listHotLines(server: Server): Disposable {
  const changed = new EventEmitter<void>();
  return Disposable.from(
    changed,
    server.onDidChange(() => changed.fire()),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (LANGUAGES.includes(document.languageId)) {
        changed.fire();
      }
    }),
    window.registerTreeDataProvider<Row>("hotline.lines", {
      onDidChangeTreeData: changed.event,
      getTreeItem: itemOf,
      async getChildren(row) {
        const client = await server.running();
        return client && (row ? callersOf(client, row) : hottest(client));
      },
    }),
  );
}

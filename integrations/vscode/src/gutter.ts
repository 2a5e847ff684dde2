import {
  Disposable,
  OverviewRulerLane,
  Range,
  type TextDocument,
  type TextEditor,
  type TextEditorDecorationType,
  Uri,
  window,
  workspace,
} from "vscode";
import { LANGUAGES, type Server } from "./server";

interface Heat {
  line: number;
  heat: number;
  outdated: boolean;
}

// By heat, after the grey of an outdated line. Each shows on light and on dark, and the width tells
// them apart without the colour.
const BARS = [
  { colour: "#8c8c8c", width: 3 },
  { colour: "#d9b826", width: 3 },
  { colour: "#f0951a", width: 5 },
  { colour: "#f2641b", width: 8 },
  { colour: "#e5252a", width: 11 },
];
const PAUSE_MILLIS = 100;

function decorationOf({ colour, width }: (typeof BARS)[number]): TextEditorDecorationType {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect x="2" width="${width}" height="16" fill="${colour}"/></svg>`;
  return window.createTextEditorDecorationType({
    gutterIconPath: Uri.parse(`data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`),
    gutterIconSize: "contain",
    overviewRulerColor: colour,
    overviewRulerLane: OverviewRulerLane.Left,
  });
}

/** Keeps a bar beside each hot line of the visible editors. */
export function colourGutters(server: Server): Disposable {
  const decorations = BARS.map(decorationOf);
  let timer: NodeJS.Timeout | undefined;

  async function heatOf(document: TextDocument): Promise<Heat[]> {
    const client = await server.running();
    const uri = client?.code2ProtocolConverter.asUri(document.uri);
    // A server that stops meanwhile has nothing to show.
    return (await client?.sendRequest<Heat[]>("hotline/heat", { uri }).catch(() => [])) ?? [];
  }

  async function paint(editor: TextEditor): Promise<void> {
    const { document } = editor;
    const { version } = document;
    const lines = await heatOf(document);
    if (document.version === version) {
      decorations.forEach((decoration, bar) => {
        const own = lines.filter((it) => (it.outdated ? 0 : it.heat) === bar);
        const ends = own.map((it) => document.lineAt(it.line).range.end);
        editor.setDecorations(
          decoration,
          ends.map((end) => new Range(end, end)),
        );
      });
    }
  }

  function paintSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      window.visibleTextEditors
        .filter((it) => LANGUAGES.includes(it.document.languageId))
        .forEach(paint);
    }, PAUSE_MILLIS);
  }

  return Disposable.from(
    ...decorations,
    server.onDidChange(paintSoon),
    window.onDidChangeVisibleTextEditors(paintSoon),
    workspace.onDidChangeTextDocument(paintSoon),
    new Disposable(() => clearTimeout(timer)),
  );
}

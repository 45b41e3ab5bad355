// The box in which a rules file is typed. It is CodeMirror, which is fetched only when it is shown.
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Setting } from "@muster/settings_schema_pb";
import { highlightsOf } from "./highlight";

export interface CodeEditorProps {
  text: string;
  onText: (text: string) => void;
  schema: Setting[];
  /** Lines to mark as faulty, by their numbers now. The marks follow later edits. */
  faulty: number[];
  /** A line to go to. It is a new object each time. `marked` means the line that had that number when it was marked. */
  sought?: { line: number; marked?: boolean };
}

const colouring = (schema: Setting[]) =>
  EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set(
      highlightsOf(doc.toString(), schema).map(({ kind, from, to }) =>
        Decoration.mark({ class: `code-${kind}` }).range(from, to),
      ),
    ),
  );

const markLines = StateEffect.define<number[]>();
const lineAt = ({ doc }: EditorState, line: number) =>
  doc.line(Math.max(1, Math.min(line, doc.lines)));

/** Where each marked line now is, by the number that it had. */
const markedLines = StateField.define<Map<number, number>>({
  create: () => new Map(),
  update(marks, { effects, changes, state }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value;
    return new Map(
      lines
        ? lines.map((line) => [line, lineAt(state, line).from])
        : [...marks].map(([line, at]) => [line, changes.mapPos(at, 1)]),
    );
  },
  provide: (field) =>
    EditorView.decorations.compute([field], (state): DecorationSet =>
      Decoration.set(
        [...state.field(field).values()].map((at) =>
          Decoration.line({ class: "code-faulty" }).range(state.doc.lineAt(at).from),
        ),
        true,
      ),
    ),
});

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-line": { paddingLeft: "calc(6px + 3ch)", textIndent: "-3ch" },
  ".cm-gutters": { background: "var(--sunk)", color: "var(--quiet)", borderColor: "var(--rule)" },
  ".cm-activeLine": { backgroundColor: "var(--code-line)" },
  ".cm-activeLineGutter": { backgroundColor: "var(--glow)", color: "var(--ink)" },
  ".cm-panels": { background: "var(--sunk)", color: "var(--ink)", zIndex: "1" },
  ".cm-textfield, .cm-button": {
    background: "var(--card)",
    color: "var(--ink)",
    borderColor: "var(--edge)",
    fontSize: "100%",
  },
  ".cm-panel.cm-search [name=close]": { color: "var(--ink)", fontSize: "1.5rem" },
  ".cm-panel.cm-search label, .cm-panel.cm-search [name=select]": { display: "none" },
  ".cm-searchMatch": { backgroundColor: "var(--glow)", outline: "1px solid var(--edge)" },
  ".code-faulty": { backgroundColor: "var(--code-fault)", boxShadow: "inset 3px 0 var(--alarm)" },
  ".code-comment": { color: "var(--quiet)", fontStyle: "italic" },
  ".code-heading": { color: "var(--link)", fontWeight: "bold" },
  ".code-key": { color: "var(--link)" },
  ".code-string": { color: "var(--good)" },
  ".code-quote": { color: "var(--quiet)" },
  ".code-constant": { color: "var(--code-constant)" },
  ".code-keyword": { color: "var(--code-keyword)", fontWeight: "bold" },
  ".code-call": { color: "var(--code-call)" },
});

/** Left to type over several lines itself, Chromium adds inline styles, which the page's policy forbids. */
const typingOverLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || !cancelable || to <= view.state.doc.lineAt(from).to)
      return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

const colours = new Compartment();
const TOOLS = { Undo: undo, Redo: redo, Find: openSearchPanel };

export function CodeEditor({ text, onText, schema, faulty, sought }: CodeEditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const latest = useRef(onText);
  latest.current = onText;

  useLayoutEffect(() => {
    // In a shadow root CodeMirror adopts its style sheet. Elsewhere it adds a <style>, which the page's policy forbids.
    const root = host.current?.attachShadow({ mode: "open" });
    const editor = (view.current = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        history(),
        search({ top: true }),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Rules file", tabindex: "0" }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && latest.current(state.doc.toString()),
        ),
        colours.of([]),
        markedLines,
        typingOverLines,
        THEME,
      ],
    }));
    return () => editor.destroy();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- later texts are put in below
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.eq(editor.state.toText(text))) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
      effects: markLines.of([]),
      scrollIntoView: true,
    });
  }, [text]);
  useLayoutEffect(
    () => view.current?.dispatch({ effects: colours.reconfigure(colouring(schema)) }),
    [schema],
  );
  useLayoutEffect(() => view.current?.dispatch({ effects: markLines.of(faulty) }), [faulty]);
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || !sought) return;
    const marked = sought.marked ? editor.state.field(markedLines).get(sought.line) : undefined;
    const anchor = marked ?? lineAt(editor.state, sought.line).from;
    host.current?.scrollIntoView({ block: "nearest" });
    editor.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    editor.focus();
  }, [sought]);

  return (
    <div class="code-editor">
      <div class="code-tools">
        {Object.entries(TOOLS).map(([title, run]) => (
          <button key={title} type="button" onClick={() => view.current && run(view.current)}>
            {title}
          </button>
        ))}
      </div>
      <div ref={host} class="code-box" />
    </div>
  );
}

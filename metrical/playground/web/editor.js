// CodeMirror, with the colours and underlines that Python works out.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";

const recolour = StateEffect.define();
const colouring = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((one) => one.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function createEditor(parent, onEdit) {
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    colouring,
    keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap, ...searchKeymap]),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Grammar" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
  ];
  const view = new EditorView({ parent, extensions });
  return {
    // Returns the text as the editor has it, with its own line ends.
    open(doc) {
      view.setState(EditorState.create({ doc, extensions }));
      return view.state.doc.toString();
    },
    mark({ colours, underlines }) {
      const marks = colours.map(([from, to, kind]) => Decoration.mark({ class: kind }).range(from, to));
      view.dispatch(setDiagnostics(view.state, underlines), { effects: recolour.of(Decoration.set(marks, true)) });
    },
  };
}

// An amendment: a list of edits to the past, with one preview and one confirmation.
import { useEffect, useState } from "preact/hooks";
import { type AmendResponse, type Consequence, Fate } from "@muster/correction_service_pb";
import { Labelled } from "../../ui/components";
import { Correction } from "../correction";
import { Consequences, knockOns } from "./consequences";
import { EditCard } from "./edit-card";
import { editsBefore, editsOf, type TypedEdit } from "./edits";
import { FurtherEdit } from "./further-edit";
import { DropChoices, MissingCommands } from "./obstacles";
import "./amend.css";

const changesSame = (a: TypedEdit, b: TypedEdit) =>
  a.kind === "change" && b.kind === "change" && a.number === b.number && a.order === b.order;

export function AmendForm({ first, onDone }: { first: () => TypedEdit; onDone: () => void }) {
  const [typed, setTyped] = useState(() => [first()]);
  // One is open at a time: each asks the server to play the past again, and their fields share names.
  const [opened, setOpened] = useState<number>();
  const [risks, setRisks] = useState<Consequence[]>([]);
  const [dropped, setDropped] = useState<bigint[]>([]);
  const [faces, setFaces] = useState("");
  const open = typed.find(({ id }) => id === opened) ?? typed.at(-1);

  useEffect(() => {
    const heading = document.querySelector<HTMLElement>(`[data-edit="${opened}"] h3`);
    heading?.focus();
    heading?.scrollIntoView({ block: "start" });
  }, [opened]);

  const add = (edit: TypedEdit) => {
    const already = typed.find((other) => changesSame(other, edit));
    if (!already) setTyped([...typed, edit]);
    setOpened((already ?? edit).id);
  };
  const onPreview = (preview: AmendResponse) => {
    const folded = new Set(knockOns(preview));
    // What is ticked stays in sight, so that it can be unticked.
    const ticked = risks.filter(({ entry }) => dropped.includes(entry));
    const refused = preview.consequences.filter(
      (item) => item.fate === Fate.REFUSED && !folded.has(item) && !dropped.includes(item.entry),
    );
    setRisks([...ticked, ...refused]);
  };

  return (
    <Correction
      kind="amend"
      request={{ edits: editsOf(typed, dropped), dice: (faces.match(/\d+/g) ?? []).map(Number) }}
      explain={(preview) => (
        <>
          <MissingCommands items={preview.missing} onAnswer={add} />
          <Consequences preview={preview} />
        </>
      )}
      onPreview={onPreview}
      choices={<DropChoices risks={risks} ticked={dropped} onTicked={setDropped} />}
      onDone={onDone}
    >
      <p class="quiet">Every later command is decided again, with the dice that it had.</p>
      {typed.map((edit) => (
        <EditCard
          key={edit.id}
          edit={edit}
          earlier={editsBefore(edit, typed, dropped)}
          open={edit === open}
          onOpen={() => setOpened(edit.id)}
          onEdit={(next) => setTyped((all) => all.map((one) => (one.id === next.id ? next : one)))}
          onRemove={
            typed.length > 1 ? () => setTyped(typed.filter((one) => one !== edit)) : undefined
          }
        />
      ))}
      <FurtherEdit onAdd={add} />
      <details>
        <summary>Real dice for later commands</summary>
        <Labelled title="Faces for rolls that were never made, in order">
          <input
            value={faces}
            placeholder="4, 2"
            onInput={(event) => setFaces(event.currentTarget.value)}
          />
        </Labelled>
      </details>
    </Correction>
  );
}

// A list in a form, as a table. Each row's rarer fields are folded away under it.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Field, FieldType } from "@muster/form_pb";
import { Icon } from "../art/icons";
import { Refused } from "../ui/components";
import { labelOf } from "../ui/text";
import { Control, explains, FIELD_REFUSAL, type FieldProps, plain } from "./controls";
import { columnOf, columnsOf, fieldsOfRows, summaryOf } from "./list-columns";
import { hasField, hasRow, withoutRow } from "./values";
import "./list-table.css";

interface Props extends FieldProps {
  /** Draws a field that has no column, under its label. */
  draw: (field: Field) => ComponentChildren;
}

const isNarrow = ({ type }: Field) => type === FieldType.NUMBER || type === FieldType.FLAG;

export function ListTable({ field: list, draw, ...filling }: Props) {
  const { values, onChange, refusal } = filling;
  const [unfolded, setUnfolded] = useState<number>();
  const columns = columnsOf(list);
  const names = columns.map(columnOf);
  const explained = fieldsOfRows(list).filter(explains);
  const rows = list.rows.slice(0, Number(list.max));
  const foldedOf = (fields: Field[]) => fields.filter((field) => !names.includes(columnOf(field)));
  // Only a new fault unfolds its row, so that the row can be folded again.
  const [fault, setFault] = useState("");
  if ((refusal?.field ?? "") !== fault) {
    setFault(refusal?.field ?? "");
    const atFault = rows.findIndex(({ fields }) =>
      hasField(foldedOf(fields), refusal?.field ?? ""),
    );
    if (atFault >= 0) setUnfolded(atFault);
  }
  if (rows.length === 0) return <p class="quiet">There is nothing to list.</p>;

  const drawRow = (fields: Field[], index: number) => {
    const folded = foldedOf(fields);
    const open = unfolded === index && folded.length > 0;
    const summary = folded.map((field) => summaryOf(field, values)).filter(Boolean);
    const refused = fields.some(
      (field) => field.key === refusal?.field && !(open && folded.includes(field)),
    );
    const removal = {
      type: "button" as const,
      disabled: !hasRow(values, list.key, index) && index === list.rows.length - 1,
      onClick() {
        setUnfolded(undefined);
        onChange(withoutRow(values, list.key, index));
      },
    };
    return (
      <tbody key={index} aria-label={`${labelOf(list.key)}, row ${index + 1}`}>
        <tr>
          {names.map((name) => {
            const field = fields.find((each) => columnOf(each) === name);
            return <td key={name}>{field && <Control {...filling} field={field} inCell />}</td>;
          })}
          <td>
            {folded.length > 0 ? (
              <button
                type="button"
                class="icon-button"
                aria-label={`More of row ${index + 1}`}
                aria-expanded={open}
                onClick={() => setUnfolded(open ? undefined : index)}
              >
                <Icon name="unfold" />
              </button>
            ) : (
              <button {...removal} class="icon-button" aria-label={`Remove row ${index + 1}`}>
                <Icon name="close" />
              </button>
            )}
          </td>
        </tr>
        {(refused || open || summary.length > 0) && (
          <tr>
            <td colSpan={names.length + 1}>
              {refused && <Refused refusal={refusal} id={FIELD_REFUSAL} />}
              {open ? (
                <div class="row-more">
                  <button {...removal}>Remove row {index + 1}</button>
                  {folded.map(draw)}
                </div>
              ) : (
                <p class="field-help">{summary.join(" · ")}</p>
              )}
            </td>
          </tr>
        )}
      </tbody>
    );
  };

  return (
    <>
      <table class="list-table" aria-label={labelOf(list.key)}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={columnOf(column)} scope="col" class={isNarrow(column) ? "narrow" : "wide"}>
                {labelOf(column.key)}
              </th>
            ))}
            <td class="narrow" />
          </tr>
        </thead>
        {rows.map(({ fields }, index) => drawRow(fields, index))}
      </table>
      {explained.length > 2 && (
        <details class="field-help">
          <summary>What goes in each box</summary>
          {explained.map((field) => (
            <p key={field.key}>
              <b>{labelOf(field.key)}:</b> {plain(field.help)}
            </p>
          ))}
        </details>
      )}
    </>
  );
}

// One edit of an amendment: open to be filled in, or folded to a line.
import type { Form } from "@muster/form_pb";
import { allPages } from "../../api/client";
import { OrderText } from "../../chronicle/order-text";
import { plain } from "../../forms/fields";
import { SeatPicker } from "../../forms/form-dialog";
import { isOpen } from "../../forms/offers";
import { argumentsOf } from "../../forms/values";
import { useCampaign } from "../../shell/campaign";
import { Labelled, Refused } from "../../ui/components";
import { type Query, useQuery } from "../../ui/hooks";
import { seatName, shortened } from "../../ui/text";
import { type Change, commandOf, type Edit, type Insertion, type TypedEdit } from "./edits";
import { PastDice } from "./past-dice";
import { PastFields } from "./past-fields";

/** Enough to know the entry by, without pushing its fields off a phone's screen. */
const QUOTE_LENGTH = 200;

interface Props<Typed> {
  edit: Typed;
  /** The edits that are played before it. */
  earlier: Edit[];
  onEdit: (edit: Typed) => void;
}

/** The forms just after an entry, as play went before the amendment. */
function useFormsAfter(entry: bigint, seat: string): Query<Form[]> {
  const { api, campaign } = useCampaign();
  return useQuery(
    (signal) => {
      const then = { campaign, seat, at: { kind: { case: "entry" as const, value: entry } } };
      return allPages(
        (page) => api.play.listForms({ ...then, ...page }, { signal }),
        (page) => page.forms,
      );
    },
    [entry, seat],
  );
}

function ChangeFields({ edit, earlier, onEdit }: Props<Change>) {
  const command = commandOf(edit);
  const forms = useFormsAfter(edit.entry.parent, command.actor?.seat ?? "");
  return (
    <>
      <blockquote>
        {edit.order > 0 ? (
          <OrderText order={command} />
        ) : (
          shortened(edit.entry.summary, QUOTE_LENGTH)
        )}
      </blockquote>
      {!edit.drop && (
        <PastFields
          {...{ edit, earlier }}
          blank={forms.data?.find(({ verb }) => verb === command.verb)}
          onValues={(values) => onEdit({ ...edit, values })}
        />
      )}
      {!edit.drop && edit.order === 0 && (
        <PastDice {...{ edit, earlier }} onDice={(dice) => onEdit({ ...edit, dice })} />
      )}
      <label class="check">
        <input
          type="checkbox"
          checked={edit.drop}
          onChange={(event) => onEdit({ ...edit, drop: event.currentTarget.checked })}
        />
        Drop this command instead
      </label>
    </>
  );
}

function InsertionFields({ edit, earlier, onEdit }: Props<Insertion>) {
  const forms = useFormsAfter(edit.number, edit.seat);
  const form = forms.data?.find(({ verb }) => verb === edit.verb);
  // The other edits may open a form that was shut at the time, so none is left out.
  const group = (label: string, holds: (form: Form) => boolean) =>
    forms.data?.some(holds) && (
      <optgroup label={label}>
        {forms.data.filter(holds).map(({ verb, title }) => (
          <option key={verb} value={verb} selected={verb === edit.verb}>
            {title}
          </option>
        ))}
      </optgroup>
    );
  return (
    <>
      <SeatPicker seat={edit.seat} onSeat={(seat) => onEdit({ ...edit, seat })} />
      <Labelled title="Command">
        <select
          required
          value={edit.verb}
          onChange={(event) =>
            onEdit({ ...edit, verb: event.currentTarget.value, values: {}, dice: undefined })
          }
        >
          <option value="">Choose…</option>
          {group("Could be given then", (each) => isOpen(each) && !each.override)}
          {group("Overrides", (each) => isOpen(each) && each.override)}
          {group("Could not be given then", (each) => !isOpen(each))}
        </select>
      </Labelled>
      <Refused refusal={forms.refusal} />
      {form && <p class="quiet">{plain(form.help)}</p>}
      {edit.verb && (
        <>
          <PastFields
            key={`${edit.seat}/${edit.verb}`}
            {...{ edit, earlier }}
            blank={form}
            onValues={(values) => onEdit({ ...edit, values })}
          />
          <PastDice {...{ edit, earlier }} onDice={(dice) => onEdit({ ...edit, dice })} />
        </>
      )}
    </>
  );
}

function titleOf(edit: TypedEdit): string {
  if (edit.kind === "insertion") return `Insert after #${edit.number}`;
  const order = edit.order > 0 ? `order ${edit.order} of ` : "";
  return `${edit.drop ? "Drop" : "Change"} ${order}#${edit.number}`;
}

function Folded({ edit }: { edit: TypedEdit }) {
  const { seats } = useCampaign().view;
  const { verb, seat } =
    edit.kind === "insertion"
      ? edit
      : { verb: commandOf(edit).verb, seat: commandOf(edit).actor?.seat };
  const faces = edit.dice?.flatMap((typed) => typed.faces) ?? [];
  if (!verb) return <p class="quiet">No command is chosen.</p>;
  return (
    <p class="folded-edit">
      {seat && `${seatName(seats, seat)} · `}
      <OrderText order={{ verb, arguments: argumentsOf(edit.values) }} />
      {faces.length > 0 && ` · Dice: ${faces.join(", ")}`}
    </p>
  );
}

export function EditCard({
  open,
  onOpen,
  onRemove,
  ...props
}: Props<TypedEdit> & { open: boolean; onOpen: () => void; onRemove?: () => void }) {
  const { edit } = props;
  return (
    <section class="edit stack" aria-label={titleOf(edit)} data-edit={edit.id}>
      <div class="edit-head">
        <h3 tabIndex={-1}>{titleOf(edit)}</h3>
        {!open && (
          <button type="button" onClick={onOpen}>
            Open
          </button>
        )}
        {onRemove && (
          <button type="button" onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      {!open ? (
        <Folded edit={edit} />
      ) : edit.kind === "insertion" ? (
        <InsertionFields {...props} edit={edit} />
      ) : (
        <ChangeFields {...props} edit={edit} />
      )}
    </section>
  );
}

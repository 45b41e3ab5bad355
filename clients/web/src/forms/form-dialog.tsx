// Any of the server's forms, in a dialog that any page can open.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { type Field, FieldRole, FieldType, type Form, FormRole, Giver } from "@muster/form_pb";
import { pause } from "../api/retry";
import { Correction } from "../corrections/correction";
import { useCampaign } from "../shell/campaign";
import { useAction, useQuery } from "../ui/hooks";
import { Dialog, Labelled, Refused } from "../ui/components";
import { BattleNotes } from "../battles/battle-notes";
import { gamesOf } from "../battles/games";
import { Reported } from "../battles/reported";
import { SealedOrders } from "../now/sealed-orders";
import { seatName } from "../ui/text";
import { Menu } from "../ui/wrapping";
import { FIELD_REFUSAL, plain } from "./controls";
import { inTermsOf } from "./field-refusal";
import { FieldView } from "./fields";
import { Forecast } from "./forecast";
import { useSeen, warnsOfLoss, wasReplaced } from "./submit";
import { type FormInput, fillForm, fillInOrder, orderOf, TYPING_MS } from "./offers";
import { OrderForm } from "./order-form";
import { isDestination, warningsOf } from "./choice-details";
import { sortFields } from "./rare-fields";
import { CostAndOdds, Terms, Warnings } from "./terms";
import { useChoices } from "./use-choices";
import { useDefaults } from "./use-defaults";
import { formToShow, hasField, laterChoices, type Values, without, withoutOmitted } from "./values";

interface FormRequest extends Omit<FormInput, "verb"> {
  /** As it was listed. The dialog asks the server for its fields. */
  form: Pick<Form, "verb" | "title" | "role">;
  /** Show the note and photograph at once. */
  evidence?: boolean;
  /** The entry of the view that led to the form, if that may no longer be the one on the page. */
  lastSeen?: bigint;
}

const OpenFormContext = createContext<(request: FormRequest) => void>(() => undefined);

/** Gives the function that opens a form. */
export const useOpenForm = () => useContext(OpenFormContext);

const ABOUT_SEALED_ORDERS = [FormRole.SEND_ORDERS, FormRole.TAKE_BACK_ORDERS];

const AS_REFEREE = "Nobody: as referee";

export function SeatPicker({ seat, onSeat }: { seat: string; onSeat: (seat: string) => void }) {
  const { seats, openPlay } = useCampaign().view;
  const listed = openPlay ? seats.toSorted((a, b) => a.name.localeCompare(b.name)) : seats;
  return (
    <Labelled title="Acting for">
      <Menu
        chosen={seat ? seatName(seats, seat) : AS_REFEREE}
        value={seat}
        onChange={(event) => onSeat(event.currentTarget.value)}
      >
        <option value="">{AS_REFEREE}</option>
        {listed.map(({ id }) => (
          <option key={id} value={id}>
            {seatName(seats, id)}
          </option>
        ))}
      </Menu>
    </Labelled>
  );
}

function FormDialog({ request, onClose }: { request: FormRequest; onClose: () => void }) {
  const campaign = useCampaign();
  const [seat, setSeat] = useState(request.seat);
  const [values, setValues] = useState(request.values ?? {});
  const input = { verb: request.form.verb, seat, values };
  const { openPlay } = campaign.view;
  const action = useAction();
  const seen = useSeen(request.lastSeen);
  const filled = useQuery(
    async (signal) => {
      if (values !== request.values) await pause(TYPING_MS, signal);
      return fillInOrder(values, (some) => fillForm(campaign, { ...input, values: some }, signal));
    },
    [seat, values, campaign.view, campaign.live],
  );
  const lastForm = useRef<Form>();
  const form = (lastForm.current = formToShow(filled.data, lastForm.current, values));
  const fresh = filled.loading ? undefined : filled.data;
  useDefaults(fresh, input, setValues);
  const kept = fresh && openPlay ? withoutOmitted(fresh, values) : values;
  const { settling, onEdit } = useChoices(fresh, input, kept, setValues);

  // With the server out of reach, its last answer still holds for the values that it was about.
  const answered = useRef<{ seat: string; values: Values }>();
  if (fresh) answered.current = { seat, values };
  const unchanged = answered.current?.seat === seat && answered.current.values === values;
  const outOfReach = !campaign.live || filled.refusal?.reason === "NO_ANSWER";
  const awaited = settling || (filled.loading && !outOfReach);
  const check = awaited ? "awaited" : outOfReach && !unchanged ? "failed" : "done";

  // Agreeing to a loss holds only for the order that was warned of.
  const consent = useRef("");
  const warned = form?.fields.find(({ choices }) =>
    choices.some(({ unavailable }) => warnsOfLoss(unavailable)),
  );
  consent.current =
    warned?.key ?? [fresh?.problem, action.refusal].find(warnsOfLoss)?.field ?? consent.current;
  const onChange = (typed: Values) => {
    action.clear();
    if (form) onEdit(form, typed);
    const first = form?.role === FormRole.REPORT_GAME && form.fields[0]?.key;
    const stale = [
      ...(typed[consent.current] === values[consent.current] ? [consent.current] : []),
      // Another opponent means another game.
      ...(first && typed[first] !== values[first] ? laterChoices(form, 0, typed) : []),
    ];
    setValues(without(typed, stale));
  };
  // A field that is only waiting to be filled in is not nagged about.
  const problem =
    fresh?.problem && (values[fresh.problem.field] || warnsOfLoss(fresh.problem))
      ? fresh.problem
      : undefined;
  const refusal = inTermsOf(
    form?.fields ?? [],
    values,
    action.refusal ?? filled.refusal ?? problem ?? form?.unavailable,
  );
  // What has been replaced is told beside the button, whichever field names it.
  const ofField = !wasReplaced(action) && hasField(form?.fields ?? [], refusal?.field ?? "");
  // The field at fault may be out of sight when the button is pressed, or its refusal be under the foot.
  useEffect(() => {
    const said = document.getElementById(FIELD_REFUSAL);
    const typing = document.activeElement?.getAttribute("aria-describedby") === FIELD_REFUSAL;
    if (!action.refusal && !typing) return;
    for (const part of [said?.closest("tbody, .field"), said])
      part?.scrollIntoView({ block: "nearest" });
  }, [action.refusal, refusal?.sentence]);
  const refused = !ofField && <Refused refusal={refusal} />;
  const forecast = form?.fields.some(({ choices }) => choices.some(isDestination)) && (
    <Forecast input={input} />
  );
  // A phone's foot has no room for both.
  const warnings = form ? warningsOf(form) : [];
  const battleField = form?.fields.find(({ role }) => role === FieldRole.BATTLE);
  const named = openPlay && battleField && values[battleField.key];
  const game = named && gamesOf(campaign.view).find(({ key }) => key === named);
  const { main, rare } = sortFields(form, values);
  const draw = (field: Field) => (
    <FieldView
      key={field.key}
      {...{ field, values, onChange }}
      refusal={ofField ? refusal : undefined}
    />
  );
  const namesSeat = form?.fields.some(({ role }) => role === FieldRole.SEAT);
  // Terms follow the choices that say what is agreed to, and come before anything that is typed.
  const choosing = main.findIndex(({ type, required }) => type !== FieldType.CHOICE || !required);
  const termsAt = choosing < 0 ? main.length : choosing;
  const terms = form?.terms ?? [];
  const fields = (
    <>
      {form && <p class="quiet">{plain(form.help)}</p>}
      {campaign.referee && form && form.giver !== Giver.REFEREE && !namesSeat && (
        <SeatPicker seat={seat} onSeat={setSeat} />
      )}
      {terms.length === 0 && (
        <Reported view={campaign.view} battle={battleField && values[battleField.key]} />
      )}
      {game && <BattleNotes battle={game} />}
      {ABOUT_SEALED_ORDERS.includes(request.form.role) && (
        <SealedOrders view={campaign.view} seat={seat} />
      )}
      {main.map(draw).toSpliced(termsAt, 0, <Terms key="~terms" terms={terms} />)}
    </>
  );
  const override = orderOf(campaign, input);

  return (
    <Dialog title={request.form.title} wide={form?.override} onClose={onClose}>
      {form?.override ? (
        <Correction
          kind="adjust"
          request={{ change: { case: "override", value: override } }}
          onDone={onClose}
        >
          {fields}
          <Warnings warnings={warnings} />
        </Correction>
      ) : (
        <OrderForm
          form={request.form}
          filled={form}
          check={check}
          input={input}
          action={action}
          seen={seen}
          evidence={!!request.evidence}
          rare={rare.map(draw)}
          rareAtFault={ofField && hasField(rare, refusal?.field ?? "")}
          refused={
            <>
              {warnings.length === 0 && forecast}
              {form && <CostAndOdds form={form} />}
              {refused}
            </>
          }
          onDone={onClose}
        >
          {fields}
          {warnings.length > 0 && forecast}
        </OrderForm>
      )}
    </Dialog>
  );
}

export function FormDialogProvider({ children }: { children: ComponentChildren }) {
  const [request, setRequest] = useState<FormRequest>();
  return (
    <OpenFormContext.Provider value={setRequest}>
      {children}
      {request && <FormDialog request={request} onClose={() => setRequest(undefined)} />}
    </OpenFormContext.Provider>
  );
}

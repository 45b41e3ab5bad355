// What can be done with the army, battle or place that was tapped, found in the server's forms.
import { useEffect, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { type Choice, type Field, FieldRole, type Form, FormRole } from "@muster/form_pb";
import { useOpenForm } from "../forms/form-dialog";
import { submit } from "../forms/submit";
import {
  type FormInput,
  fieldWithRole,
  fillForm,
  isOffered,
  isOpen,
  listForms,
  type Offer,
  offersFor,
  offersForThing,
  orderOf,
} from "../forms/offers";
import { prefersRealDice } from "../forms/order-form";
import { isDestination, needsReading, withoutCommonCost } from "../forms/choice-details";
import type { Values } from "../forms/values";
import { type Campaign, useCampaign } from "../shell/campaign";
import { useAction, useQuery } from "../ui/hooks";

export interface MapOrder {
  form: Form;
  input: FormInput;
  /** The next field, if its choices are places. */
  where?: Field;
}

/** An order that has been given a destination, and waits to be sealed. */
export interface Plotted {
  input: FormInput;
  /** As filled in so far, or blank until the server has answered. */
  form: Form;
  destination?: Choice;
  /** The fields that the map does not fill. */
  options: Field[];
  set: (key: string, value: string) => void;
}

export interface MapOrders {
  orders: MapOrder[];
  /** What cannot be done with it now. */
  barred: Offer[];
  /** The order whose places are on the map. */
  aimed?: MapOrder;
  refusal?: Refusal;
  /** Aims an order at the map, or opens its form if it needs no place. */
  start: (order: MapOrder) => void;
  choose: (choice: Choice) => void;
  /** Set if the aimed order takes a destination, which may be any place, however far. */
  plot?: (place: string) => void;
  plotted?: Plotted;
}

/** Games that can be arranged with a place's owner, with the place at stake. */
async function challengesFor(
  campaign: Campaign,
  forms: Form[],
  place: string,
  seat: string,
  signal: AbortSignal,
): Promise<MapOrder[]> {
  const owner = campaign.view.map?.places.find(({ id }) => id === place)?.owner;
  if (!owner || owner === seat) return [];
  const arranging = forms.filter((form) => form.role === FormRole.ARRANGE_GAME && isOpen(form));
  const orders = offersFor(arranging, owner)
    .filter(isOffered)
    .map(async ({ form, field }) => {
      const input = { verb: form.verb, seat, values: { [field.key]: owner } };
      return offersFor([await fillForm(campaign, input, signal)], place)
        .filter(isOffered)
        .map((stake) => ({
          form,
          input: { ...input, values: { ...input.values, [stake.field.key]: place } },
        }));
    });
  return (await Promise.all(orders)).flat();
}

async function readOrders(
  campaign: Campaign,
  id: string,
  seat: string,
  here: string,
  signal: AbortSignal,
) {
  const forms = id ? (await listForms(campaign, seat)).filter(({ override }) => !override) : [];
  const actsOnThing = (form: Form) => id === here && !!fieldWithRole(form, FieldRole.THING);
  const offers = [
    ...offersFor(
      forms.filter((form) => !actsOnThing(form)),
      id,
    ),
    ...(await offersForThing(campaign, forms.filter(actsOnThing), { thing: id, seat }, signal)),
  ];
  const orders = offers.filter(isOffered).map(async ({ form, field }): Promise<MapOrder> => {
    const input = { verb: form.verb, seat, values: { [field.key]: id } };
    const filled = await fillForm(campaign, input, signal);
    const next = filled.fields.find(({ value, choices }) => !value && choices.length > 0);
    // A place is its own place; an army or a battle only stands on one.
    const onMap = next?.choices.some(({ value, place }) => place === value && place !== here);
    return {
      form: { ...form, cost: filled.cost },
      input,
      where: next && onMap ? withoutCommonCost(next, filled) : undefined,
    };
  });
  return {
    id,
    orders: [
      ...(await Promise.all(orders)),
      ...(await challengesFor(campaign, forms, id, seat, signal)),
    ],
    barred: offers.filter((offer) => !isOffered(offer)),
  };
}

function usePlotting(aimed: MapOrder | undefined): Pick<MapOrders, "plot" | "plotted"> {
  const campaign = useCampaign();
  const subject = JSON.stringify(aimed?.input);
  const [given, setGiven] = useState<{ subject: string; values: Values }>();
  useEffect(() => () => setGiven(undefined), [subject]);
  const values = given?.subject === subject ? given?.values : undefined;
  const input = aimed && values && { ...aimed.input, values: { ...aimed.input.values, ...values } };
  const form = useQuery(
    async (signal) => input && fillForm(campaign, input, signal),
    [values, campaign.view],
  ).data;
  const where = aimed?.where;
  if (!aimed || !where?.choices.some(isDestination)) return {};

  const set = (key: string, value: string) =>
    setGiven({ subject, values: { ...values, [key]: value } });
  const choices = [
    ...where.choices,
    ...(form?.fields.find(({ key }) => key === where.key)?.choices ?? []),
  ];
  const destination = choices.find(({ value }) => value === values?.[where.key]);
  const options = (form?.fields ?? []).filter(
    ({ key }) => key !== where.key && !aimed.input.values?.[key],
  );
  return {
    plot: (place) => set(where.key, place),
    plotted: input && {
      input,
      form: form ?? { ...aimed.form, problem: undefined },
      destination,
      options,
      set,
    },
  };
}

/** `id` is empty while nothing is picked. `here` is the place where it stands. */
export function useMapOrders(
  id: string,
  seat: string,
  here: string,
  onDone: () => void,
): MapOrders {
  const campaign = useCampaign();
  const openForm = useOpenForm();
  const action = useAction();
  const [wanted, setWanted] = useState<{ id: string; verb: string }>();
  const [barredBy, setBarredBy] = useState<{ id: string; refusal?: Refusal }>();
  const query = useQuery(
    (signal) => readOrders(campaign, id, seat, here, signal),
    [id, seat, here, campaign.view],
  );
  const { orders = [], barred = [] } = query.data?.id === id ? query.data : {};

  // A tap on the map gives an order, so only an army's is aimed unasked: a place is tapped to read it.
  const aimable = id === here ? [] : orders.filter((order) => order.where);
  const unasked = aimable.find(({ form }) => form.role === FormRole.ACTION) ?? aimable[0];
  const aimed =
    wanted?.id === id ? orders.find((order) => order.form.verb === wanted.verb) : unasked;

  const { plot, plotted } = usePlotting(aimed);

  const choose = (choice: Choice) => {
    action.clear();
    setBarredBy({ id, refusal: choice.unavailable });
    if (!aimed?.where || choice.unavailable) return;
    if (plot) return plot(choice.value);
    const input = {
      ...aimed.input,
      values: { ...aimed.input.values, [aimed.where.key]: choice.value },
    };
    action.run(async (send) => {
      if (
        needsReading(choice) ||
        prefersRealDice(campaign.campaign) ||
        (await fillForm(campaign, input)).problem
      )
        openForm({ ...input, form: aimed.form, lastSeen: campaign.view.entry });
      else
        await submit(send, campaign.campaign, campaign.view.entry, {
          order: orderOf(campaign, input),
        });
      setWanted(undefined);
      onDone();
    });
  };
  const start = (order: MapOrder) =>
    order.where && order !== aimed
      ? setWanted({ id, verb: order.form.verb })
      : openForm({ ...order.input, form: order.form });
  const refusal =
    query.refusal ?? (barredBy?.id === id ? (action.refusal ?? barredBy.refusal) : undefined);
  return { orders, barred, aimed, refusal, start, choose, plot, plotted };
}

// What can be done with the army, battle or place that was tapped, found in the server's forms.
import { useEffect, useRef, useState } from "preact/hooks";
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
import { isDestination, withoutCommonCost } from "../forms/choice-details";
import type { Values } from "../forms/values";
import { type Campaign, useCampaign } from "../shell/campaign";
import { useAction, useQuery } from "../ui/hooks";
import { needsForm } from "./one-tap";
import { type Variant, variantsOf, withVariants } from "./variants";

export interface MapOrder {
  form: Form;
  input: FormInput;
  /** The next field, if its choices are places. */
  where?: Field;
  /** By place, where there is more to choose than the place. */
  variants?: Map<string, Variant[]>;
}

/** An order that has been given a destination, and waits to be sealed. */
export interface Plotted {
  input: FormInput;
  /** As filled in so far, or blank until the server has answered. */
  form: Form;
  /** `form` answers an earlier choice, so its warnings may not be this one's. */
  stale: boolean;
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
  /** The ways to reach the place that was tapped, if one must be chosen. */
  variants?: Variant[];
  chooseVariant: (variant: Variant) => void;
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
  const listed = id && !campaign.about.closed ? await listForms(campaign, seat) : [];
  const forms = listed.filter(({ override }) => !override);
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
    const order = { form: { ...form, cost: filled.cost }, input };
    if (!next || !onMap) return order;
    const variants = await variantsOf(filled, next, (more) =>
      fillForm(campaign, { ...input, values: { ...input.values, ...more } }, signal),
    );
    return { ...order, variants, where: withVariants(withoutCommonCost(next, filled), variants) };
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
  const { data: form, loading } = useQuery(
    async (signal) => input && fillForm(campaign, input, signal),
    [values, campaign.view],
  );
  const where = aimed?.where;
  if (!aimed || !where?.choices.some(isDestination)) return {};

  const set = (key: string, value: string) =>
    setGiven({ subject, values: { ...values, [key]: value } });
  const choices = [
    ...(form?.fields.find(({ key }) => key === where.key)?.choices ?? []),
    ...where.choices,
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
      stale: loading || !form,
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

  // An order given in its form leaves the piece picked, which would hide the result.
  const ownLatest = campaign.news.findLast(
    ({ actor }) => actor?.member === campaign.about.caller?.id,
  );
  const formOpened = useRef(false);
  useEffect(() => void (formOpened.current = false), [id]);
  useEffect(() => {
    if (formOpened.current) onDone();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only a new entry of the reader's matters
  }, [ownLatest]);

  const [tapped, setTapped] = useState<{ order: MapOrder; place: string }>();
  const chooseVariant = ({ choice, values }: Variant) => {
    if (!aimed?.where) return;
    const input = {
      ...aimed.input,
      values: { ...aimed.input.values, ...values, [aimed.where.key]: choice.value },
    };
    const seen = campaign.view.entry;
    action.run(async (send) => {
      if (needsForm(campaign, await fillForm(campaign, input), choice))
        openForm({ ...input, form: aimed.form, lastSeen: seen });
      else await submit(send, campaign.campaign, seen, { order: orderOf(campaign, input) });
      setWanted(undefined);
      onDone();
    });
  };
  const choose = (choice: Choice) => {
    action.clear();
    setBarredBy({ id, refusal: choice.unavailable });
    setTapped(aimed && { order: aimed, place: choice.value });
    if (!aimed?.where || choice.unavailable) return;
    if (plot) plot(choice.value);
    else if (!aimed.variants?.has(choice.value)) chooseVariant({ choice, values: {} });
  };
  const start = (order: MapOrder) => {
    if (order.where && order !== aimed) return setWanted({ id, verb: order.form.verb });
    formOpened.current = true;
    openForm({ ...order.input, form: order.form });
  };
  const refusal =
    query.refusal ?? (barredBy?.id === id ? (action.refusal ?? barredBy.refusal) : undefined);
  const variants = tapped?.order === aimed ? aimed?.variants?.get(tapped?.place ?? "") : undefined;
  return { orders, barred, aimed, refusal, start, choose, variants, chooseVariant, plot, plotted };
}

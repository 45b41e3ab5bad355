// Asking the server what can be done.
import { type Choice, type Field, FieldRole, type Form, FormRole } from "@muster/form_pb";
import type { Waiting } from "@muster/view_pb";
import { allPages } from "../api/client";
import { type Campaign, useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";
import { argumentsOf, laterChoices, type Values, valuesOf, without } from "./values";

/** A form to open, with whatever is already known. */
export interface FormInput {
  verb: string;
  /** The seat to act for; empty for a referee or spectator as such. */
  seat: string;
  values?: Values;
}

/** Typing is not sent letter by letter. */
export const TYPING_MS = 90;

export const isOpen = (form: Form) => !form.unavailable;

/** It is no part of the turn, like a note or a new name, and gives way to the forms that are. */
export const isAnyTime = (form: Form) => form.role === FormRole.ANY_TIME;

/**
 * Only a referee names a seat: a player's is always their own. In open play, a referee who plays
 * leaves their own unnamed, which gives them a player's forms and a referee's together.
 */
export function seatToName({ referee, view, seat: own }: Campaign, seat: string): string {
  if (!referee) return "";
  if (!view.openPlay || !own) return seat;
  return seat === own ? "" : seat || "referee";
}

export function orderOf(campaign: Campaign, { verb, seat, values = {} }: FormInput) {
  return { verb, seat: seatToName(campaign, seat), arguments: argumentsOf(values) };
}

// Several parts of a page ask for the same list at each entry.
const asked = new WeakMap<Campaign["view"], Map<string, Promise<Form[]>>>();

export function listForms(open: Campaign, forSeat: string): Promise<Form[]> {
  const { api, campaign, view } = open;
  const seat = seatToName(open, forSeat);
  const lists = asked.get(view) ?? new Map<string, Promise<Form[]>>();
  const list =
    lists.get(seat) ??
    allPages(
      (page) => api.play.listForms({ campaign, seat, ...page }),
      (page) => page.forms,
    );
  asked.set(view, lists.set(seat, list));
  list.catch(() => lists.delete(seat));
  return list;
}

export function useForms(seat: string): Query<Form[]> {
  const campaign = useCampaign();
  return useQuery(() => listForms(campaign, seat), [campaign.view, campaign.live, seat]);
}

export async function fillForm(
  campaign: Campaign,
  input: FormInput,
  signal?: AbortSignal,
): Promise<Form> {
  const { form } = await campaign.api.play.fillForm(
    { campaign: campaign.campaign, order: orderOf(campaign, input) },
    { signal },
  );
  if (!form) throw new Error("the server sent no form");
  return form;
}

/**
 * The server narrows each field by all the others, which would leave no way to change an early
 * choice. Here each field offers what the fields before it allow.
 */
export async function fillInOrder(
  values: Values,
  fill: (values: Values) => Promise<Form | undefined>,
): Promise<Form | undefined> {
  const form = await fill(values);
  if (!form) return undefined;
  const fields = form.fields.map(async (field, index) => {
    const later = laterChoices(form, index, values);
    if (field.choices.length === 0 || later.length === 0) return field;
    const wider = await fill(without(values, later));
    return wider?.fields.find(({ key }) => key === field.key) ?? field;
  });
  return { ...form, fields: await Promise.all(fields) };
}

export interface Offer {
  form: Form;
  field: Field;
  choice: Choice;
}

/** The forms that have a choice whose value is `id`: what can be done with an army, a battle or a place. */
export function offersFor(forms: Form[], id: string): Offer[] {
  const ranked = forms.toSorted((a, b) => Number(isAnyTime(a)) - Number(isAnyTime(b)));
  return ranked.flatMap((form) => {
    const naming = form.fields.flatMap((field) =>
      field.choices.filter(({ value }) => value === id).map((choice) => ({ form, field, choice })),
    );
    const offer =
      naming.find(({ field }) => field.role === FieldRole.THING) ??
      naming.find(({ choice }) => !choice.unavailable) ??
      naming[0];
    return offer ? [offer] : [];
  });
}

export const fieldWithRole = ({ fields }: Form, wanted: FieldRole) =>
  fields.find(({ role }) => role === wanted);

/** The forms that can act on a thing. Each is asked about it, since a list of things may be cut short. */
export async function offersForThing(
  campaign: Campaign,
  forms: Form[],
  { thing, seat, prefill }: { thing: string; seat: string; prefill?: (form: Form) => Values },
  signal: AbortSignal,
): Promise<Offer[]> {
  const filled = forms.filter(isOpen).flatMap((form) => {
    const key = fieldWithRole(form, FieldRole.THING)?.key;
    const values = key && { ...prefill?.(form), [key]: thing };
    return values ? [fillForm(campaign, { verb: form.verb, seat, values }, signal)] : [];
  });
  return offersFor(await Promise.all(filled), thing).filter(
    (offer) => offer.field.role === FieldRole.THING && isOffered(offer),
  );
}

export const isOffered = ({ form, choice }: Offer) => isOpen(form) && !choice.unavailable;

/**
 * What a waiting fills in of a form: the battle to report. A choice that is barred is left out. One that
 * has gone is kept, so that the form refuses it and takes no other in its place.
 */
export function prefilled({ fields, role }: Form, { order }: Waiting): Values {
  // This form lists no arranged games until one is named.
  if (role === FormRole.REPORT_GAME) return valuesOf(order?.arguments ?? []);
  const fits = (key: string, value: string) => {
    const choices = fields.find((field) => field.key === key)?.choices ?? [];
    return choices.length > 0 && !choices.find((choice) => choice.value === value)?.unavailable;
  };
  return valuesOf(order?.arguments.filter(({ key, value }) => fits(key, value)) ?? []);
}

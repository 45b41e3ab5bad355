// Things by kind, each with its values and contents. Pressing one shows what can be done with it.
import { useState } from "preact/hooks";
import { FieldRole, type Form, FormRole } from "@muster/form_pb";
import { Icon } from "../art/icons";
import { FormButtons } from "../forms/form-buttons";
import { fieldWithRole, isOffered, offersFor, offersForThing } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { Loaded } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { SearchBox, useFirstFew } from "../ui/long-list";
import { capitalised, grouped, matches } from "../ui/text";
import { groupBy } from "../view/rows";
import { type Acting } from "./acting";
import { type Thing, type Value, wordsOf } from "./things";

const THINGS_AT_FIRST = 20;

export function ValueList({ values, class: look }: { values: Value[]; class: string }) {
  if (values.length === 0) return null;
  return (
    <dl class={look}>
      {values.map(({ name, text, secret }, index) => (
        <div key={index}>
          <dt>
            {capitalised(name)}
            {secret && (
              <span role="img" aria-label="secret" title="Secret">
                <Icon name="secret" />
              </span>
            )}
          </dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

const keyOfThing = (form: Form) => fieldWithRole(form, FieldRole.THING)?.key;

/** The actions of a club's rules that can be given with a thing. */
const actionsFor = ({ id }: Thing, acting: Acting) =>
  offersFor(acting.withRole(FormRole.ACTION), id).filter(
    (offer) => isOffered(offer) && !keyOfThing(offer.form),
  );

function ThingActions({ thing, acting }: { thing: Thing; acting: Acting }) {
  const campaign = useCampaign();
  const prefill = (form: Form) => ({ ...acting.prefill(form), [keyOfThing(form) ?? ""]: thing.id });
  const offered = useQuery(
    (signal) => offersForThing(campaign, acting.forms, { ...acting, thing: thing.id }, signal),
    [campaign.view, acting.forms.map(({ verb }) => verb).join()],
  );
  const actions = actionsFor(thing, acting);
  return (
    <Loaded query={offered}>
      {(open) => (
        <div class="row">
          {actions.map(({ form, field }) => (
            <FormButtons
              key={form.verb}
              forms={[form]}
              seat={acting.seat}
              prefill={() => ({ [field.key]: thing.id })}
            />
          ))}
          <FormButtons forms={open.map(({ form }) => form)} seat={acting.seat} prefill={prefill} />
          {open.length + actions.length === 0 && (
            <p class="quiet">You can do nothing with it now.</p>
          )}
        </div>
      )}
    </Loaded>
  );
}

function ThingItem({ thing, acting }: { thing: Thing; acting: Acting }) {
  const [open, setOpen] = useState(false);
  return (
    <li class="thing" data-thing={thing.id}>
      {acting.forms.some(keyOfThing) || actionsFor(thing, acting).length > 0 ? (
        <button
          type="button"
          class="thing-name"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {thing.name}
          <Icon name="unfold" />
        </button>
      ) : (
        <p class="thing-name">{thing.name}</p>
      )}
      <ValueList values={thing.values} class="thing-values" />
      {open && <ThingActions thing={thing} acting={acting} />}
      {thing.contents.length > 0 && (
        <ul class="thing-contents" aria-label={`In ${thing.name}`}>
          {thing.contents.map((inner) => (
            <ThingItem key={inner.id} thing={inner} acting={acting} />
          ))}
        </ul>
      )}
    </li>
  );
}

function Kind({ title, things, acting }: { title: string; things: Thing[]; acting: Acting }) {
  const { shown, more } = useFirstFew(things, THINGS_AT_FIRST);
  return (
    <>
      <h3>
        {title} <small class="quiet">{grouped(things.length)}</small>
      </h3>
      <ul class="things" aria-label={title}>
        {shown.map((thing) => (
          <ThingItem key={thing.id} thing={thing} acting={acting} />
        ))}
      </ul>
      {more}
    </>
  );
}

export function ThingList({ things, acting }: { things: Thing[]; acting: Acting }) {
  const [search, setSearch] = useState("");
  const found = search ? things.filter((thing) => matches(search, ...wordsOf(thing))) : things;
  return (
    <>
      {(search || things.length > THINGS_AT_FIRST) && (
        <SearchBox title="Find a thing" value={search} onSearch={setSearch} />
      )}
      {[...groupBy(found, ({ kind }) => kind)].map(([kind, alike]) => (
        <Kind key={kind} title={kind} things={alike} acting={acting} />
      ))}
      {found.length === 0 && (
        <p class="empty">{search ? "Nothing has that name." : "Nothing is recorded here."}</p>
      )}
    </>
  );
}

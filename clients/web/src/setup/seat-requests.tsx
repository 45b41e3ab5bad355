// The people who have asked for a seat, for a referee to let in or turn away.
import { useState } from "preact/hooks";
import type { Member, Seat } from "@muster/member_pb";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Dialog, Labelled, Refused, Section } from "../ui/components";
import { useAction } from "../ui/hooks";
import { counted, seatName, idFor } from "../ui/text";
import { useAddSeatForm } from "./invitations";
import { vacantSeats } from "./members";
import { useMembers } from "./use-members";
import { Revoking } from "./revoking";
import "./seat-requests.css";
import { useFirstFew } from "./use-first-few";

const askingAmong = (members: Member[]) =>
  members.filter(({ waiting, revoked }) => waiting && !revoked);

/** A bar for a referee, which is there only while someone waits. */
export function SeatRequestsBar() {
  const count = askingAmong(useMembers().data ?? []).length;
  if (count === 0) return null;
  return (
    <aside class="seat-requests-bar" aria-label="Asking for a seat">
      <a href={href("setup")}>{counted(count, "person is", "people are")} asking for a seat</a>
    </aside>
  );
}

function SeatDialog({
  member,
  vacant,
  onClose,
}: {
  member: Member;
  vacant: Seat[];
  onClose: () => void;
}) {
  const { campaign, about } = useCampaign();
  const [seat, setSeat] = useState("");
  const action = useAction();
  const admit = (event: SubmitEvent) => {
    event.preventDefault();
    action.run((send) => send("admit", { campaign, members: [member.id], seat }).then(onClose));
  };
  const groups = {
    "With no player": vacant,
    "To share with its player": about.seats.filter((one) => !vacant.includes(one)),
  };
  return (
    <Dialog title={`A seat for ${member.name}`} onClose={onClose}>
      <form class="stack" onSubmit={admit} onInput={action.clear}>
        <Labelled title="Seat">
          <select required value={seat} onChange={(event) => setSeat(event.currentTarget.value)}>
            <option value="">Choose…</option>
            {Object.entries(groups).map(
              ([label, seats]) =>
                seats.length > 0 && (
                  <optgroup key={label} label={label}>
                    {seats.map(({ id }) => (
                      <option key={id} value={id}>
                        {seatName(seats, id)}
                      </option>
                    ))}
                  </optgroup>
                ),
            )}
          </select>
        </Labelled>
        <div class="dialog-foot">
          <Refused refusal={action.refusal} />
          <button class="primary" aria-disabled={action.busy}>
            Let them in
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function SeatRequests({ members }: { members: Member[] }) {
  const { campaign, about } = useCampaign();
  const canAddSeats = !!useAddSeatForm();
  const [seating, setSeating] = useState<Member>();
  const [refusing, setRefusing] = useState<Member>();
  const action = useAction();
  const asking = askingAmong(members);
  const { shown, more } = useFirstFew(asking);
  const vacant = vacantSeats(about.seats, members);
  // The organiser may have listed them as a player already.
  const byName = new Map(vacant.map((seat) => [idFor(seat.name, []), seat]));
  const seatNamedFor = ({ name }: Member) => byName.get(idFor(name, []));

  const letIn = (people: Member[]) =>
    action.run(async (send) => {
      for (const person of people) {
        const seat = seatNamedFor(person)?.id;
        if (seat) await send("admit", { campaign, members: [person.id], seat });
      }
      const newcomers = people.filter((person) => !seatNamedFor(person)).map(({ id }) => id);
      if (newcomers.length > 0) await send("admit", { campaign, members: newcomers });
    });

  const request = (person: Member) => {
    const own = seatNamedFor(person);
    return (
      <li key={person.id} aria-label={person.name}>
        <p>
          <b>{person.name}</b>{" "}
          <small class="quiet">
            {own
              ? `gets the seat ${seatName(about.seats, own.id)}`
              : canAddSeats && "gets a new seat"}
          </small>
        </p>
        <div class="row">
          {(own ?? canAddSeats) && (
            <button type="button" aria-disabled={action.busy} onClick={() => letIn([person])}>
              Let in
            </button>
          )}
          {about.seats.length > 0 && (
            <button type="button" onClick={() => setSeating(person)}>
              Pick a seat…
            </button>
          )}
          <button type="button" onClick={() => setRefusing(person)}>
            Turn away…
          </button>
        </div>
      </li>
    );
  };
  return (
    <>
      {asking.length > 0 && (
        <Section title="Asking for a seat">
          <p class="quiet">
            Anyone with the open link can give any name, so let in only those whom you expect.
          </p>
          <Refused refusal={action.refusal} />
          <ul class="seat-requests">{shown.map(request)}</ul>
          {more}
          {asking.length > 1 && canAddSeats && (
            <div class="row">
              <button
                type="button"
                class="primary"
                aria-disabled={action.busy}
                onClick={() => letIn(asking)}
              >
                {asking.length === 2 ? "Let both in" : `Let all ${asking.length} in`}
              </button>
            </div>
          )}
        </Section>
      )}
      {seating && (
        <SeatDialog member={seating} vacant={vacant} onClose={() => setSeating(undefined)} />
      )}
      {refusing && <Revoking member={refusing} onClose={() => setRefusing(undefined)} />}
    </>
  );
}

// Inviting one person at a time, by link and QR code.
import { useState } from "preact/hooks";
import { FormRole } from "@muster/form_pb";
import { type Member, Role } from "@muster/member_pb";
import { useOpenForm } from "../forms/form-dialog";
import { isOpen, useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Labelled, Refused, Section } from "../ui/components";
import { InvitationCard, linkTo, LoopbackWarning } from "./invitation-card";
import { nameAndPart, partOf } from "./member-names";
import { vacantSeats } from "./members";

interface Invitation {
  member: Member;
  link: string;
}

/** The form that adds a seat, if the rules have one and it can be used now. */
export const useAddSeatForm = () =>
  useForms("").data?.find((form) => form.role === FormRole.ADD_SEAT && isOpen(form));

const keyOf = ({ role, seat }: Pick<Member, "role" | "seat">) => `${role} ${seat}`;

export function Invite({ members }: { members: Member[] }) {
  const { campaign, about } = useCampaign();
  const addSeat = useAddSeatForm();
  const openForm = useOpenForm();
  const inSeats = (role: Role) => about.seats.map(({ id }) => ({ role, seat: id }));
  const groups = {
    "With no side": [Role.SPECTATOR, Role.REFEREE, Role.BOT].map((role) => ({ role, seat: "" })),
    "A player": inSeats(Role.PLAYER),
    "A referee who plays": inSeats(Role.REFEREE),
  };
  const [chosen, setChosen] = useState<string>();
  const [seatsBeforeAdding, setSeatsBeforeAdding] = useState(Infinity);
  const likely =
    about.seats[seatsBeforeAdding] ?? vacantSeats(about.seats, members)[0] ?? about.seats[0];
  const part =
    Object.values(groups)
      .flat()
      .find((one) => keyOf(one) === chosen) ??
    (likely ? { role: Role.PLAYER, seat: likely.id } : { role: Role.SPECTATOR, seat: "" });
  const [name, setName] = useState("");
  const [handOver, setHandOver] = useState(false);
  const [dropOrders, setDropOrders] = useState(false);
  const [made, setMade] = useState<Invitation[]>([]);
  const action = useAction();
  const player = part.role === Role.PLAYER;

  const invite = (event: Event) => {
    event.preventDefault();
    action.run(async (send) => {
      const { member, token } = await send("invite", {
        campaign,
        ...part,
        name,
        handOver: player && handOver,
        dropSealedOrders: player && handOver && dropOrders,
      });
      if (member) setMade((earlier) => [{ member, link: linkTo(campaign, token) }, ...earlier]);
      setName("");
      setSeatsBeforeAdding(Infinity);
      setHandOver(false);
      setDropOrders(false);
    });
  };
  return (
    <Section title="Invite">
      {addSeat && (
        <p class="quiet">
          A player needs a seat first.{" "}
          <button
            type="button"
            class="link"
            onClick={() => {
              setChosen(undefined);
              setSeatsBeforeAdding(about.seats.length);
              openForm({ form: addSeat, seat: "" });
            }}
          >
            {addSeat.title}…
          </button>
        </p>
      )}
      <form onSubmit={invite} onInput={action.clear}>
        <div class="setup-fields">
          <Labelled title="To be">
            <select value={keyOf(part)} onChange={(event) => setChosen(event.currentTarget.value)}>
              {Object.entries(groups).map(
                ([label, parts]) =>
                  parts.length > 0 && (
                    <optgroup key={label} label={label}>
                      {parts.map((one) => (
                        <option key={keyOf(one)} value={keyOf(one)}>
                          {partOf(about.seats, one)}
                        </option>
                      ))}
                    </optgroup>
                  ),
              )}
            </select>
          </Labelled>
          <Labelled title="Their name">
            <input
              type="text"
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </Labelled>
        </div>
        <div class="row">
          <button type="submit" class="primary" disabled={action.busy}>
            Make the invitation
          </button>
          {player && (
            <label class="check">
              <input
                type="checkbox"
                checked={handOver}
                onChange={(event) => setHandOver(event.currentTarget.checked)}
              />
              End the links of the side's present players
            </label>
          )}
          {player && handOver && (
            <label class="check">
              <input
                type="checkbox"
                checked={dropOrders}
                onChange={(event) => setDropOrders(event.currentTarget.checked)}
              />
              Withdraw the orders that they have sealed
            </label>
          )}
        </div>
        <Refused refusal={action.refusal} />
      </form>
      {made.length > 0 && (
        <>
          <p class="quiet" role="status">
            Each link is secret, and is gone when you leave this page.
            <LoopbackWarning />
          </p>
          <ul class="setup-cards">
            {made.map(({ member, link }) => (
              <InvitationCard key={member.id} who={nameAndPart(about.seats, member)} link={link} />
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}

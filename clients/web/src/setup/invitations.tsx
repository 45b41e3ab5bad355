// Inviting people by link and QR code, and ending their links.
import { useState } from "preact/hooks";
import { type Member, Role, type Seat } from "@muster/member_pb";
import { allPages } from "../api/client";
import { useCampaign } from "../shell/campaign";
import { type Query, useAction, useQuery } from "../ui/hooks";
import { Dialog, Labelled, Loaded, Refused, ScrollingTable, Section } from "../ui/components";
import { seatName } from "../ui/text";
import { InvitationCard, linkTo } from "./invitation-card";
import { RenameMemberDialog } from "./renaming";

interface Invitation {
  member: Member;
  link: string;
}

export function partOf(seats: Seat[], { role, seat }: { role: Role; seat: string }): string {
  if (role === Role.PLAYER) return seatName(seats, seat);
  if (role === Role.SPECTATOR) return "Spectator";
  return seat ? `Referee, playing ${seatName(seats, seat)}` : "Referee";
}

export function Invite() {
  const { campaign, about } = useCampaign();
  const parts = [
    ...about.seats.map(({ id }) => ({ role: Role.PLAYER, seat: id })),
    { role: Role.SPECTATOR, seat: "" },
    { role: Role.REFEREE, seat: "" },
    ...about.seats.map(({ id }) => ({ role: Role.REFEREE, seat: id })),
  ];
  const [part, setPart] = useState(0);
  const [name, setName] = useState("");
  const [handOver, setHandOver] = useState(false);
  const [made, setMade] = useState<Invitation[]>([]);
  const action = useAction();
  const player = parts[part]?.role === Role.PLAYER;

  const invite = (event: Event) => {
    event.preventDefault();
    action.run(async (send) => {
      const { member, token } = await send("invite", {
        campaign,
        ...parts[part],
        name,
        handOver: player && handOver,
      });
      if (member) setMade((earlier) => [{ member, link: linkTo(campaign, token) }, ...earlier]);
      setName("");
      setHandOver(false);
    });
  };
  return (
    <Section title="Invite">
      <form onSubmit={invite} onInput={action.clear}>
        <div class="setup-fields">
          <Labelled title="To be">
            <select value={part} onChange={(event) => setPart(Number(event.currentTarget.value))}>
              {parts.map((one, index) => (
                <option key={index} value={index}>
                  {partOf(about.seats, one)}
                </option>
              ))}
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
        </div>
        <Refused refusal={action.refusal} />
      </form>
      {made.length > 0 && (
        <>
          <p class="quiet" role="status">
            Each link is secret, and is gone when you leave this page. It opens in a browser, and
            works with <code>muster login</code>.
            {/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname) &&
              " These work on this machine only. For phones, open this page by the server's address on the club's network."}
          </p>
          <ul class="setup-cards">
            {made.map(({ member, link }) => (
              <InvitationCard
                key={member.id}
                who={[member.name, partOf(about.seats, member)].filter(Boolean).join(", ")}
                link={link}
              />
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}

function Revoking({ member, onClose }: { member: Member; onClose: () => void }) {
  const { campaign } = useCampaign();
  const [reason, setReason] = useState("");
  const action = useAction();
  const revoke = (event: Event) => {
    event.preventDefault();
    action.run((send) => send("revoke", { campaign, member: member.id, reason }).then(onClose));
  };
  return (
    <Dialog title={`End the link of ${member.name || member.id}`} onClose={onClose}>
      <form class="stack" onSubmit={revoke}>
        <Labelled title="Reason, which everyone can read">
          <input
            type="text"
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        </Labelled>
        <div class="dialog-foot">
          <Refused refusal={action.refusal} />
          <button type="submit" class="primary" disabled={action.busy}>
            End the link
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function useMembers(): Query<Member[]> {
  const { api, campaign, head } = useCampaign();
  return useQuery(
    (signal) =>
      allPages(
        (page) => api.members.listMembers({ campaign, ...page }, { signal }),
        (page) => page.members,
      ),
    [api, campaign, head],
  );
}

export function Members() {
  const { about, referee } = useCampaign();
  const [revoking, setRevoking] = useState<Member>();
  const [renaming, setRenaming] = useState<Member>();
  const members = useMembers();
  return (
    <Section title="Members">
      <Loaded query={members}>
        {(all) =>
          all.length === 0 ? (
            <p class="quiet">Nobody has been invited yet.</p>
          ) : (
            <ScrollingTable title="Members">
              <thead>
                <tr>
                  <th scope="col">Name</th>
                  <th scope="col">Part</th>
                  <th scope="col">Link</th>
                </tr>
              </thead>
              <tbody>
                {all.map((member) => (
                  <tr key={member.id}>
                    <td>
                      {member.name || member.id}{" "}
                      {referee && !about.closed && (
                        <button type="button" class="link" onClick={() => setRenaming(member)}>
                          Rename…
                        </button>
                      )}
                    </td>
                    <td>{partOf(about.seats, member)}</td>
                    <td>
                      {member.revoked ? (
                        "Ended"
                      ) : referee ? (
                        <button type="button" onClick={() => setRevoking(member)}>
                          End…
                        </button>
                      ) : (
                        "In use"
                      )}
                      {member.unconfirmed && !member.revoked && (
                        <span class="tag alarm">Unconfirmed</span>
                      )}
                    </td>
                  </tr>
                ))}
              </tbody>
            </ScrollingTable>
          )
        }
      </Loaded>
      {renaming && <RenameMemberDialog member={renaming} onClose={() => setRenaming(undefined)} />}
      {revoking && <Revoking member={revoking} onClose={() => setRevoking(undefined)} />}
    </Section>
  );
}

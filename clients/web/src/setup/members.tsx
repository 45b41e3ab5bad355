// The people who hold a link to the campaign.
import { useState } from "preact/hooks";
import type { Member, Seat } from "@muster/member_pb";
import { useCampaign } from "../shell/campaign";
import { Labelled, Loaded, ScrollingTable, Section } from "../ui/components";
import type { Query } from "../ui/hooks";
import { matches } from "../ui/text";
import { InviteAgain } from "./invite-again";
import { memberName, nameAndPart, partOf } from "./member-names";
import { RenameMemberDialog } from "./renaming";
import { Revoking } from "./revoking";
import { useFirstFew } from "./use-first-few";

/** The seats that nobody has a working link to. */
export function vacantSeats(seats: Seat[], members: Member[]): Seat[] {
  const held = new Set(members.filter(({ revoked }) => !revoked).map(({ seat }) => seat));
  return seats.filter(({ id }) => !held.has(id));
}

const SEARCH_FROM = 13;

/** Someone who is invited again is a new member, with the same name and part. */
const personOf = ({ role, seat, name }: Member) => `${role} ${seat} ${name}`;

function MemberTable({ people }: { people: Member[] }) {
  const { about, referee } = useCampaign();
  const [revoking, setRevoking] = useState<Member>();
  const [renaming, setRenaming] = useState<Member>();
  const [inviting, setInviting] = useState<Member>();
  const [sought, setSought] = useState("");
  const found = people.filter((member) => matches(sought, nameAndPart(about.seats, member)));
  const linked = new Set(people.filter(({ revoked }) => !revoked).map(personOf));
  const { shown, more } = useFirstFew(found);
  if (people.length === 0) return <p class="quiet">Nobody has been invited yet.</p>;
  return (
    <>
      {people.length >= SEARCH_FROM && (
        <Labelled title="Find a member">
          <input
            type="search"
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
        </Labelled>
      )}
      <ScrollingTable title="Members">
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Part</th>
            <th scope="col">Link</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((member) => (
            <tr key={member.id}>
              <td>
                {memberName(about.seats, member)}{" "}
                {referee && !about.closed && (
                  <button type="button" class="link" onClick={() => setRenaming(member)}>
                    Rename…
                  </button>
                )}
              </td>
              <td>{partOf(about.seats, member)}</td>
              <td>
                {member.revoked ? (
                  <>
                    Ended{" "}
                    {referee && !linked.has(personOf(member)) && (
                      <button type="button" class="link" onClick={() => setInviting(member)}>
                        Invite again…
                      </button>
                    )}
                  </>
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
      {found.length === 0 && <p class="quiet">No name or part has those letters.</p>}
      {more}
      {renaming && <RenameMemberDialog member={renaming} onClose={() => setRenaming(undefined)} />}
      {inviting && <InviteAgain member={inviting} onClose={() => setInviting(undefined)} />}
      {revoking && <Revoking member={revoking} onClose={() => setRevoking(undefined)} />}
    </>
  );
}

export function Members({ members }: { members: Query<Member[]> }) {
  return (
    <Section title="Members">
      <Loaded query={members}>
        {(all) => (
          <MemberTable
            people={all.filter(({ waiting, openInvitation }) => !waiting && !openInvitation)}
          />
        )}
      </Loaded>
    </Section>
  );
}

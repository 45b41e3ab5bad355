// Which of the campaign's bots may give commands for the reader.
import { Role } from "@muster/member_pb";
import { memberName } from "../setup/member-names";
import { useMembers } from "../setup/use-members";
import { useCampaign } from "../shell/campaign";
import { isOwner } from "../shell/identity";
import { Refused, Section } from "../ui/components";
import { useAction } from "../ui/hooks";

export function Bots() {
  const { campaign, about, seat, referee } = useCampaign();
  const bots = (useMembers().data ?? []).filter(
    ({ role, revoked }) => role === Role.BOT && !revoked,
  );
  const action = useAction();
  if (bots.length === 0 || about.closed || isOwner(about) || !(seat || referee)) return null;
  return (
    <Section title="Bots">
      <p class="quiet">
        A bot that you allow can give any order that you can, and the chronicle names you both. It
        is not shown your secrets, but its keeper could work some out from which orders are
        accepted.
      </p>
      {bots.map((bot) => {
        const allowed = !!about.caller?.bots.includes(bot.id);
        return (
          <div key={bot.id} class="held-link">
            <p>
              <b>{memberName(about.seats, bot)}</b> {allowed ? "may" : "may not"} act for you.
            </p>
            <button
              type="button"
              aria-disabled={action.busy}
              onClick={() =>
                action.run((send) => send("allowBot", { campaign, bot: bot.id, allowed: !allowed }))
              }
            >
              {allowed ? "Stop it" : "Allow it"}
            </button>
          </div>
        );
      })}
      <Refused refusal={action.refusal} />
    </Section>
  );
}

// A member's own reminders: mentions in Discord, and a calendar.
import { useState } from "preact/hooks";
import { CalendarChange } from "@muster/notification_service_pb";
import { useSharedAddress } from "../setup/shared-address";
import { useCampaign } from "../shell/campaign";
import { Labelled, Loaded, Refused, Section } from "../ui/components";
import { CopyField } from "../ui/copy-field";
import { useAction, useQuery } from "../ui/hooks";
import { useNewsApi } from "./api";
import { Bots } from "./bots";

function Discord({ given }: { given: string }) {
  const { campaign } = useCampaign();
  const api = useNewsApi();
  const [discordId, setDiscordId] = useState(given);
  const [saved, setSaved] = useState<string>();
  const action = useAction();
  const save = (event: SubmitEvent) => {
    event.preventDefault();
    action.run(async () => {
      await api.notifications.setReminders({ campaign, discordId });
      setSaved(discordId);
    });
  };
  return (
    <Section title="Discord">
      <form class="stack" onSubmit={save} onInput={action.clear}>
        <p class="quiet">
          If the news goes to a Discord channel, it can mention you when it is your go. Turn on
          Developer Mode in Discord's settings, open your profile, and choose Copy User ID.
        </p>
        <Labelled title="Your Discord user id">
          <input
            inputMode="numeric"
            autocomplete="off"
            value={discordId}
            onInput={(event) => setDiscordId(event.currentTarget.value)}
          />
        </Labelled>
        <div class="row">
          <button aria-disabled={action.busy}>Save the id</button>
          <span role="status">{saved === discordId && "Saved."}</span>
        </div>
        <Refused refusal={action.refusal} />
      </form>
    </Section>
  );
}

function Calendar({ given }: { given: string }) {
  const { campaign } = useCampaign();
  const api = useNewsApi();
  const [path, setPath] = useState(given);
  const address = useSharedAddress().origin + path;
  const action = useAction();
  const button = (label: string, calendar: CalendarChange) => (
    <button
      type="button"
      aria-disabled={action.busy}
      onClick={() =>
        action.run(async () => {
          const { reminders } = await api.notifications.setReminders({ campaign, calendar });
          setPath(reminders?.calendarPath ?? "");
        })
      }
    >
      {label}
    </button>
  );
  return (
    <Section title="Calendar">
      <p class="quiet">
        Your deadlines and games, for your phone's calendar to subscribe to. The address shows them
        to whoever has it, and can do nothing else.
      </p>
      {path && (
        <CopyField title="Your calendar's address" text={address} label="Copy the address" />
      )}
      <div class="row">
        {path ? (
          <>
            <a class="button" href={address.replace(/^https?/, "webcal")}>
              Subscribe
            </a>
            {button("Replace the address", CalendarChange.REPLACE)}
            {button("End it", CalendarChange.OFF)}
          </>
        ) : (
          button("Make my calendar", CalendarChange.ON)
        )}
      </div>
      <Refused refusal={action.refusal} />
    </Section>
  );
}

export function Reminders() {
  const { campaign } = useCampaign();
  const api = useNewsApi();
  const read = useQuery(
    (signal) => api.notifications.getReminders({ campaign }, { signal }),
    [api, campaign],
  );
  return (
    <div class="stack who">
      <Loaded query={read}>
        {({ reminders }) => (
          <>
            <Discord given={reminders?.discordId ?? ""} />
            <Calendar given={reminders?.calendarPath ?? ""} />
          </>
        )}
      </Loaded>
      <Bots />
    </div>
  );
}

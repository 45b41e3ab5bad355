// Sending the news to a Discord channel or a program, and how that has fared.
import { useEffect, useState } from "preact/hooks";
import {
  type AddWebhookResponse,
  type Webhook,
  WebhookFormat,
} from "@muster/notification_service_pb";
import { useCampaign } from "../shell/campaign";
import { Labelled, Loaded, Refused, Section } from "../ui/components";
import { ConfirmButton } from "../ui/confirm";
import { CopyField } from "../ui/copy-field";
import { DialogButton } from "../ui/dialog-button";
import { useAction, useQuery } from "../ui/hooks";
import { counted, moment, sentence } from "../ui/text";
import { useNewsApi } from "./api";

const READ_AGAIN_MS = 10_000;

const titleOf = ({ number, format, host }: Webhook) =>
  `${number}. ${format === WebhookFormat.DISCORD ? "Discord" : "JSON"}, to ${host}`;

function Health({ webhook }: { webhook: Webhook }) {
  const { failure, failed, paused, queued, delivered } = webhook;
  if (!failure)
    return (
      <p class="quiet">
        {delivered
          ? `The last message arrived ${moment(delivered)}.`
          : "Nothing has been sent yet."}
      </p>
    );
  return (
    <p class="refusal">
      {moment(failed)}: {sentence(failure)}{" "}
      {paused
        ? "Nothing more is sent until a test arrives."
        : queued > 0 && `${counted(queued, "message")} will be tried again.`}
    </p>
  );
}

function WebhookCard({ webhook, onChanged }: { webhook: Webhook; onChanged: () => void }) {
  const { campaign } = useCampaign();
  const api = useNewsApi();
  const [arrived, setArrived] = useState(false);
  const testing = useAction();
  const removing = useAction();
  const request = { campaign, number: webhook.number };
  const test = () =>
    testing.run(async () => {
      setArrived(false);
      await api.notifications.testWebhook(request).finally(onChanged);
      setArrived(true);
    });
  const remove = () => removing.run(() => api.notifications.removeWebhook(request).then(onChanged));
  return (
    <li class="card">
      <h3>{titleOf(webhook)}</h3>
      <p class="quiet">
        Added by {webhook.addedBy}, {moment(webhook.added)}.
      </p>
      {webhook.skipped > 0 && (
        <p class="notice">
          It has refused {counted(webhook.skipped, "message")}, which will not be sent again.
        </p>
      )}
      {testing.refusal ? <Refused refusal={testing.refusal} /> : <Health webhook={webhook} />}
      <p role="status">{arrived && "The test arrived."}</p>
      <div class="row">
        <button type="button" aria-disabled={testing.busy} onClick={test}>
          Send a test
        </button>
        <DialogButton label="Remove…" title={`Remove webhook ${webhook.number}`}>
          {() => (
            <div class="stack">
              <p>No more news goes to {webhook.host}, and the server forgets its address.</p>
              <div class="dialog-foot">
                <Refused refusal={removing.refusal} />
                <ConfirmButton busy={removing.busy} onConfirm={remove}>
                  Remove it
                </ConfirmButton>
              </div>
            </div>
          )}
        </DialogButton>
      </div>
    </li>
  );
}

function AddWebhook({ onAdded }: { onAdded: () => void }) {
  const { campaign } = useCampaign();
  const api = useNewsApi();
  const [url, setUrl] = useState("");
  const [added, setAdded] = useState<AddWebhookResponse>();
  const action = useAction();
  const add = (event: SubmitEvent) => {
    event.preventDefault();
    action.run(async () => {
      setAdded(await api.notifications.addWebhook({ campaign, url }));
      setUrl("");
      onAdded();
    });
  };
  return (
    <form class="stack" onSubmit={add} onInput={action.clear}>
      <Labelled title="A webhook's address">
        <input
          required
          inputMode="url"
          autocomplete="off"
          autocapitalize="off"
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
      </Labelled>
      <div class="row">
        <button aria-disabled={action.busy}>Send the news there</button>
      </div>
      <Refused refusal={action.refusal} />
      {added?.signingSecret && (
        <div class="card">
          <p>That is no Discord address, so it gets JSON, signed with this secret.</p>
          <CopyField title="Signing secret" text={added.signingSecret} label="Copy the secret" />
        </div>
      )}
    </form>
  );
}

export function Webhooks() {
  const { campaign } = useCampaign();
  const api = useNewsApi();
  const [readings, setReadings] = useState(0);
  const readAgain = () => setReadings((count) => count + 1);
  const listed = useQuery(
    (signal) => api.notifications.listWebhooks({ campaign }, { signal }),
    [api, campaign, readings],
  );
  const any = !!listed.data?.webhooks.length;
  useEffect(() => {
    if (!any) return;
    const timer = setInterval(() => document.hidden || readAgain(), READ_AGAIN_MS);
    return () => clearInterval(timer);
  }, [any]);
  return (
    <Section title="Discord and other webhooks">
      <p class="quiet">
        The channel gets each bulletin, result, ruling and reminder, and nothing that a spectator
        cannot see. In Discord, open the channel's settings, choose Integrations and then Webhooks,
        and copy a webhook's URL.
      </p>
      <Loaded query={listed}>
        {({ webhooks }) =>
          webhooks.length > 0 && (
            <ul class="setup-cards">
              {webhooks.map((webhook) => (
                <WebhookCard key={webhook.number} webhook={webhook} onChanged={readAgain} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <AddWebhook onAdded={readAgain} />
    </Section>
  );
}

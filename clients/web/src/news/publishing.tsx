// Letting anyone read the campaign, and the address to give them.
import { LoopbackWarning } from "../setup/invitation-card";
import { useSharedAddress } from "../setup/shared-address";
import { useCampaign } from "../shell/campaign";
import { Refused, Section } from "../ui/components";
import { ConfirmButton } from "../ui/confirm";
import { CopyField } from "../ui/copy-field";
import { DialogButton } from "../ui/dialog-button";
import { useAction } from "../ui/hooks";

export function Publishing() {
  const { campaign, about } = useCampaign();
  const path = `/public/${encodeURIComponent(campaign)}`;
  const address = useSharedAddress().origin + path;
  const frame = `<iframe src="${address}" title="Our campaign" width="100%" height="640"></iframe>`;
  const action = useAction();
  const publish = (published: boolean) =>
    action.run((send) => send("publishCampaign", { campaign, published }));
  if (!about.published) {
    return (
      <Section title="Public page">
        <p class="quiet">The campaign is private: only its members can read it.</p>
        <div class="row">
          <DialogButton label="Publish the campaign">
            {() => (
              <div class="stack">
                <p class="notice">
                  Anyone will be able to read its standings, map, chronicle and bulletin, as a
                  spectator sees them. That includes the members' names and notes, and what is said
                  in disputes.
                </p>
                <div class="dialog-foot">
                  <Refused refusal={action.refusal} />
                  <ConfirmButton busy={action.busy} onConfirm={() => publish(true)}>
                    Publish it
                  </ConfirmButton>
                </div>
              </div>
            )}
          </DialogButton>
        </div>
      </Section>
    );
  }
  return (
    <Section title="Public page">
      <p class="quiet">
        Anyone can read{" "}
        <a href={path} target="_blank">
          its public page
        </a>
        .
        <LoopbackWarning />
      </p>
      <ul class="setup-cards">
        <li class="card">
          <h3>Its address</h3>
          <CopyField title="The public page's address" text={address} label="Copy the address" />
        </li>
        <li class="card">
          <h3>For the club's site</h3>
          <CopyField title="HTML that embeds it" text={frame} label="Copy the HTML" />
        </li>
      </ul>
      <div class="row">
        <button type="button" aria-disabled={action.busy} onClick={() => publish(false)}>
          Make it private again
        </button>
      </div>
      <Refused refusal={action.refusal} />
    </Section>
  );
}

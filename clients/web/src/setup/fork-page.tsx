// A separate copy of the campaign, from any moment, for trying things out.
import { useState } from "preact/hooks";
import type { ForkResponse } from "@muster/archive_service_pb";
import { MomentPicker } from "../compare/moment-picker";
import { NOW, parseWhen } from "../compare/moments";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Labelled, Page, Refused } from "../ui/components";
import { Review } from "../ui/confirm";
import { useAction } from "../ui/hooks";
import { UnsealFirst } from "./copies";
import { ForkLinks } from "./fork-links";
import { linkTo } from "./invitation-card";

type Fork = Partial<ForkResponse>;

function ForkForm({ from, onMade }: { from: string; onMade: (fork: Fork) => void }) {
  const { campaign } = useCampaign();
  const [name, setName] = useState("");
  const [when, setWhen] = useState(parseWhen(from) ?? NOW);
  const action = useAction();
  const fork = (event: SubmitEvent) => {
    event.preventDefault();
    action.run((send) => send("fork", { campaign, name, at: { kind: when } }).then(onMade));
  };
  return (
    <form class="stack setup-name" onSubmit={fork} onInput={action.clear}>
      <p>
        A fork is a separate copy, with dice of its own and you as its only member. It holds every
        secret, so this campaign's chronicle will say that you made it.
      </p>
      <Labelled title="Name of the fork">
        <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </Labelled>
      <MomentPicker title="As the campaign stood at" when={when} onPick={setWhen} />
      <Refused refusal={action.refusal} />
      <div class="row">
        <button class="primary" aria-disabled={action.busy}>
          Make the fork
        </button>
      </div>
    </form>
  );
}

/** `from` is the moment to offer first, as an address names it. */
export function ForkPage({ from = "" }: { from?: string }) {
  const { about } = useCampaign();
  const [made, setMade] = useState<Fork>();
  return (
    <Page title="Fork the campaign" tools={<a href={href("setup")}>Back to Set-up</a>}>
      {made?.campaign ? (
        <Review title="The fork">
          <p>{made.campaign.name} is ready.</p>
          <div class="row">
            <a class="button primary" href={linkTo(made.campaign.id)} target="_blank">
              Open it in a new tab
            </a>
          </div>
          <ForkLinks fork={made.campaign.id} token={made.token ?? ""} />
        </Review>
      ) : about.seesEverything ? (
        <ForkForm from={from} onMade={setMade} />
      ) : (
        <UnsealFirst />
      )}
    </Page>
  );
}

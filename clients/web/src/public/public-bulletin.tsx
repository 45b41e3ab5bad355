// A turn's bulletin, to read on the page.
import { useState } from "preact/hooks";
import { TurnPicker } from "../chronicle/turn-picker";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { type Part, partsOf } from "./bulletin-text";

const TAGS = { plain: "span", bold: "b", code: "code" } as const;

function PartView({ heading, lines }: Part) {
  return (
    <Section title={heading}>
      <ul class="public-bulletin">
        {lines.map((runs, line) => (
          <li key={line}>
            {runs.map(({ style, text }, run) => {
              const Tag = TAGS[style];
              return <Tag key={run}>{text}</Tag>;
            })}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function PublicBulletin() {
  const { api, campaign, head, view } = useCampaign();
  const [chosen, setChosen] = useState(Infinity);
  const turn = Math.min(chosen, view.turn);
  const bulletin = useQuery(
    (signal) => api.bulletins.getBulletin({ campaign, turn }, { signal }),
    [api, campaign, head, turn],
  );
  const picker = <TurnPicker value={String(turn)} onPick={(picked) => setChosen(Number(picked))} />;
  return (
    <Page title="Bulletin" tools={picker}>
      <Loaded query={bulletin}>
        {({ messages }) =>
          partsOf(messages).map((part, index) => <PartView key={index} {...part} />)
        }
      </Loaded>
    </Page>
  );
}

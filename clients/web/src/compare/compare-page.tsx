// What differs between any two moments. The address names them: `#/compare/turn-2/now`.
import { useState } from "preact/hooks";
import { BeforeAndAfter } from "../corrections/before-and-after";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { MomentPicker } from "./moment-picker";
import { BEGINNING, describeWhen, NOW, parseWhen, spellWhen, type When } from "./moments";
import "./compare.css";

interface Moments {
  before: When;
  after: When;
}

function MomentsForm(shown: Moments) {
  const [before, setBefore] = useState(shown.before);
  const [after, setAfter] = useState(shown.after);
  const compare = (event: SubmitEvent) => {
    event.preventDefault();
    location.assign(href("compare", spellWhen(before), spellWhen(after)));
  };
  return (
    <form class="compare-form" onSubmit={compare}>
      <MomentPicker title="Before" when={before} onPick={setBefore} />
      <MomentPicker title="After" when={after} onPick={setAfter} />
      <button class="primary">Compare</button>
    </form>
  );
}

function Differences({ before, after }: Moments) {
  const { api, campaign, view, revision } = useCampaign();
  // An entry is fixed, but a turn's end can move, and the present does.
  const moving = (before.case !== "entry" || after.case !== "entry") && view;
  const compared = useQuery(
    (signal) =>
      Promise.all([
        api.play.compare(
          { campaign, before: { kind: before }, after: { kind: after } },
          { signal },
        ),
        api.play.getView({ campaign, at: { kind: before } }, { signal }),
      ]),
    [api, campaign, spellWhen(before), spellWhen(after), moving, revision],
  );
  return (
    <Section title="What differs">
      <Loaded query={compared}>
        {([{ comparison: change }, { view: then }]) =>
          change && then && (change.map || change.differences.length + change.accounts.length) ? (
            <BeforeAndAfter change={change} before={then} />
          ) : (
            <p class="empty">Nothing that you can see differs between these two moments.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

export function ComparePage({ route: [first, second = "now"] }: { route: string[] }) {
  const { view } = useCampaign();
  const [lastTurn] = useState<When>(
    view.turn > 1 ? { case: "turn", value: view.turn - 1 } : BEGINNING,
  );
  const before = first === undefined ? lastTurn : parseWhen(first);
  const after = parseWhen(second);
  return (
    <Page title="Compare" lead="The map, the books and the game's tables at any two moments.">
      <div key={`${first} ${second}`}>
        {/* Once they are picked it folds, so that a phone shows the answer. */}
        <details class="compare-moments" open={first === undefined || !before || !after}>
          <summary>
            {before && after
              ? `From ${describeWhen(view, before)} to ${describeWhen(view, after)}`
              : "The two moments"}
          </summary>
          <MomentsForm before={before ?? lastTurn} after={after ?? NOW} />
        </details>
        {before && after ? (
          <Differences before={before} after={after} />
        ) : (
          <p class="refusal" role="alert">
            This link does not name two moments. Pick them above, and press Compare.
          </p>
        )}
      </div>
    </Page>
  );
}

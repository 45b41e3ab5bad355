// Entries under the headings of their turns, and the button that fetches earlier ones.
import { useCampaign } from "../shell/campaign";
import { Loaded, Section } from "../ui/components";
import { runsOf } from "../view/rows";
import { turnName } from "../view/turns";
import { EntryCard } from "./entry-card";
import type { Entries } from "./use-entries";

export function EntryList({ found }: { found: Entries }) {
  const { view } = useCampaign();
  return (
    <>
      <Loaded query={found}>
        {(all) => (
          <div aria-busy={found.loading}>
            {runsOf(all, ({ turn }) => turn).map(([turn, entries]) => (
              <Section key={entries.at(-1)?.number} title={turnName(view, turn)}>
                <ol class="entry-list">
                  {entries.map((entry) => (
                    <li key={entry.number}>
                      <EntryCard entry={entry} />
                    </li>
                  ))}
                </ol>
              </Section>
            ))}
          </div>
        )}
      </Loaded>
      {found.more && (
        <button type="button" onClick={found.more}>
          Show earlier entries
        </button>
      )}
    </>
  );
}

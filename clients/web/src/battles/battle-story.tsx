// All that has happened in a battle: its reports, what was said against them, and how it ended.
import type { Dispute } from "@muster/dispute_pb";
import { EntryCard } from "../chronicle/entry-card";
import { RemarkView } from "../disputes/remark";
import { disputedEntry, useDisputes } from "../disputes/use-disputes";
import { href } from "../shell/address";
import { Loaded } from "../ui/components";
import { counted } from "../ui/text";
import type { ViewRow } from "../view/rows";
import { useStory } from "./use-story";
import "./games.css";

function Objection({ dispute: { id, complaint, ruling, commentCount } }: { dispute: Dispute }) {
  return (
    <div class="disputed stack">
      <RemarkView remark={complaint} as="Complaint" />
      <RemarkView remark={ruling} as="Ruling" />
      <a href={href("disputes", id)}>
        Read the dispute{commentCount > 0n && ` and its ${counted(commentCount, "comment")}`}
      </a>
    </div>
  );
}

export function BattleStory({ battle }: { battle: ViewRow }) {
  const disputes = useDisputes().data ?? [];
  return (
    <div class="story">
      <h3>What happened</h3>
      <Loaded query={useStory(battle)}>
        {(entries) => (
          <ol class="entry-list" aria-label="What happened">
            {entries.map((entry, index) => (
              <li key={entry.number}>
                {/* The entry that brought the battle about may tell of a whole turn's moves. */}
                <EntryCard entry={entry} whole={index > 0 || entry.attachments.length > 0} />
                {disputes
                  .filter((dispute) => disputedEntry(dispute) === entry.number)
                  .map((dispute) => (
                    <Objection key={dispute.id} dispute={dispute} />
                  ))}
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </div>
  );
}

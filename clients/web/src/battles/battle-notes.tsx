// The entries about a battle that came with a note or a photograph.
import { EntryCard } from "../chronicle/entry-card";
import type { ViewRow } from "../view/rows";
import { useStory } from "./use-story";

export function BattleNotes({ battle }: { battle: ViewRow }) {
  const told = useStory(battle).data?.filter((entry) => entry.note || entry.attachments.length > 0);
  return (
    <>
      {told?.map((entry) => (
        <EntryCard key={entry.number} entry={entry} whole />
      ))}
    </>
  );
}

// Whether the organiser of a new campaign also plays in it.
import type { Seat } from "@muster/member_pb";
import { Section } from "../ui/components";
import { seatName } from "../ui/text";

/** `plays` is a seat, or empty for none. It is unset until the organiser has said. */
export function DoYouPlay({
  seats,
  plays,
  onPlays,
}: {
  seats: Seat[] | undefined;
  plays: string | undefined;
  onPlays: (seat: string) => void;
}) {
  const answers = [
    { id: "", title: "I only referee", what: "You get no side." },
    ...(seats ?? []).map(({ id }) => ({
      id,
      title: `I play ${seatName(seats ?? [], id)}`,
      what: "Other sides' secrets are sealed from you.",
    })),
  ];
  return (
    <Section title="Do you play?">
      <div class="choices" role="radiogroup" aria-label="Do you play?">
        {answers.map(({ id, title, what }) => (
          <label key={id} class="choice">
            <input type="radio" name="plays" checked={id === plays} onChange={() => onPlays(id)} />
            <span>
              <b>{title}</b>
              <small>{what}</small>
            </span>
          </label>
        ))}
      </div>
      {seats?.length === 0 && (
        <p class="quiet">To play, first add yourself to the players above.</p>
      )}
      {plays && (
        <p class="notice">
          You get a link of your own, and this browser forgets the owner's token. To start another
          campaign, paste that token again.
        </p>
      )}
    </Section>
  );
}

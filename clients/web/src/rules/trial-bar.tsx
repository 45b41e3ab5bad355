// Above every page of a trial campaign: whom to play, and the ways out.
import { useCampaign } from "../shell/campaign";
import { Refused } from "../ui/components";
import { useAction } from "../ui/hooks";
import { seatName } from "../ui/text";
import { editorAddress, endTrial, playAs } from "./trial";

export function TrialBar() {
  const { campaign, view, seat } = useCampaign();
  const action = useAction();
  const play = (next: string) =>
    action.run(async () => {
      await playAs(campaign, next);
      // The page takes up the token that is now held.
      dispatchEvent(new Event("hashchange"));
    });
  const throwAway = () =>
    action.run(async () => {
      await endTrial();
      location.replace(editorAddress());
    });
  return (
    <div class="trial-bar" role="region" aria-label="Trial campaign">
      <label>
        <b>Trial</b> as
        <select
          aria-label="Play as"
          value={seat}
          onChange={(event) => play(event.currentTarget.value)}
        >
          <option value="">Referee</option>
          {view.seats.map(({ id }) => (
            <option key={id} value={id}>
              {seatName(view.seats, id)}
            </option>
          ))}
        </select>
      </label>
      <a href={editorAddress()}>Edit rules</a>
      <button type="button" class="link" aria-disabled={action.busy} onClick={throwAway}>
        Throw away
      </button>
      <Refused refusal={action.refusal} />
    </div>
  );
}

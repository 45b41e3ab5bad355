// Who is signed in, at the top of every page of a campaign.
import { SeatLabel } from "../art/emblems";
import { roleName, seatName } from "../ui/text";
import { isOwner, OWNER } from "./identity";
import { useSession } from "./session";

export function WhoButton({ onClick }: { onClick: () => void }) {
  const { about } = useSession();
  const { seat, role } = about.caller ?? {};
  const part = seat ? seatName(about.seats, seat) : roleName(role);
  const name = isOwner(about) ? OWNER : about.caller?.name;
  return (
    <button
      type="button"
      class="masthead-member"
      title="Who you are"
      aria-haspopup="dialog"
      onClick={onClick}
    >
      {seat ? <SeatLabel seats={about.seats} seat={seat} /> : part}
      {name && name !== part && <small>{name}</small>}
    </button>
  );
}

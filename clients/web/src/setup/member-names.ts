// What members are called.
import { type Member, Role, type Seat } from "@muster/member_pb";
import { roleName, seatName } from "../ui/text";

type Part = Pick<Member, "role" | "seat"> & Partial<Pick<Member, "waiting" | "openInvitation">>;

export function partOf(seats: Seat[], { role, seat, waiting, openInvitation }: Part): string {
  if (openInvitation) return "Open invitation";
  if (waiting) return "Asking for a seat";
  if (role === Role.PLAYER) return seatName(seats, seat);
  return seat ? `Referee, playing ${seatName(seats, seat)}` : roleName(role);
}

/** Those with no name go by their part, and are told apart by the number that ends their id. */
export function memberName(seats: Seat[], member: Member): string {
  const number = member.id === member.seat ? undefined : /-(\d+)$/.exec(member.id)?.[1];
  return member.name || partOf(seats, member) + (number ? ` (${number})` : "");
}

/** "Ada, Chaos". */
export const nameAndPart = (seats: Seat[], member: Member) =>
  member.name ? `${member.name}, ${partOf(seats, member)}` : memberName(seats, member);

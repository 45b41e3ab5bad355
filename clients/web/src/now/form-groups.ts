// In open play nearly every form is open at once, so they are folded away by what they are for.
import { type Form, FormRole } from "@muster/form_pb";

export const FORM_GROUPS: [title: string, roles: FormRole[]][] = [
  ["Games", [FormRole.REPORT_GAME, FormRole.ARRANGE_GAME]],
  ["Players", [FormRole.ADD_SEAT, FormRole.PLAYERS]],
  ["Purse", [FormRole.PURSE]],
  ["Things", [FormRole.THINGS, FormRole.FILE_ROSTER]],
  ["Dice", [FormRole.DICE]],
];

export const isGrouped = ({ role }: Form) => FORM_GROUPS.some(([, roles]) => roles.includes(role));

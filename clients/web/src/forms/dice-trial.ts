// Asking the server which real dice an order needs. Each question is a dry run, so no die commits it.
import type { Roll } from "@muster/dice_pb";
import type { Refusal } from "@muster/error_pb";
import { refusalOf } from "../api/refusal";

/** One real die. `roll` is as it was asked for, with the faces that came before this one. */
export interface Thrown {
  roll: Roll;
  face: number;
}

export interface DiceTrial {
  dice: Thrown[];
  /** The roll that the next die is for. */
  next?: Roll;
  /** Why real dice cannot be used, if they cannot. */
  barred?: string;
}

const BARRED: Partial<Record<string, string>> = {
  NO_TYPED_DICE: "This campaign does not take real dice from you.",
  DICE_WITH_REVEAL: "This order opens a secret, so it cannot take real dice.",
  SECRET_ROLL: "This order makes a secret roll, so it cannot take real dice.",
  OWN_DICE: "A referee cannot give real dice for the seat that they play.",
  ALREADY_ROLLED: "This roll has been made before, and its dice must stand.",
};

/** What a refusal says of the dice, if it is about them. */
export function trialOf(dice: Thrown[], { reason, nextRoll }: Refusal): DiceTrial | undefined {
  if (reason === "TOO_FEW_DICE" && nextRoll) return { dice, next: nextRoll };
  return BARRED[reason] ? { dice, barred: BARRED[reason] } : undefined;
}

const isSameDie = (a: Roll, b: Roll) =>
  a.label === b.label && a.sides === b.sides && a.faces.length === b.faces.length;

/**
 * Tries `dice`, and goes on with those of `spare` that are asked for: the dice that followed one that has
 * been changed. Any other refusal is left for the order itself to meet.
 */
export async function tryDice(
  dryRun: (faces: number[]) => Promise<unknown>,
  dice: Thrown[],
  spare: Thrown[],
): Promise<DiceTrial> {
  const trial = await dryRun(dice.map(({ face }) => face)).then(
    (): DiceTrial => ({ dice }),
    (error) => trialOf(dice, refusalOf(error)) ?? { dice },
  );
  const { next } = trial;
  const known = next && spare.find(({ roll }) => isSameDie(roll, next));
  if (!known) return trial;
  const rest = spare.filter((die) => die !== known);
  return tryDice(dryRun, [...dice, { roll: next, face: known.face }], rest);
}

// The real dice that have been given for an order, and what the server wants next.
import { useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { pause } from "../api/retry";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { type DiceTrial, type Thrown, trialOf, tryDice } from "./dice-trial";
import { type orderOf, TYPING_MS } from "./offers";

export interface RealDice extends DiceTrial {
  /** The server has not yet answered these dice. */
  checking: boolean;
  /** The player has pressed the button, and is being asked for dice or shown them. */
  begun: boolean;
  begin: () => void;
  /** Gives the die at `index`, which is either the next or one to change. */
  set: (index: number, face: number) => void;
  restart: () => void;
  /** Takes in a refusal of the order itself. False if it is not about the dice. */
  learn: (refusal: Refusal) => boolean;
}

interface Given {
  order: string;
  dice: Thrown[];
  spare: Thrown[];
}

const NONE: Thrown[] = [];

/** Dice belong to the order that they were rolled for, and go if it changes. */
export function useRealDice(order: ReturnType<typeof orderOf>, wanted: boolean): RealDice {
  const { api, campaign, view, live } = useCampaign();
  const key = wanted ? JSON.stringify(order) : "";
  const [stored, setGiven] = useState<Given>();
  const given = stored?.order === key ? stored : undefined;
  const { dice, spare } = given ?? { dice: NONE, spare: NONE };
  const tried = useQuery(
    async (signal) => {
      if (!key || !live) return undefined;
      if (dice === NONE) await pause(TYPING_MS, signal);
      const dryRun = (faces: number[]) =>
        api.play.submit(
          { campaign, validateOnly: true, submissions: [{ order, typedDice: true, dice: faces }] },
          { signal },
        );
      return { key, trial: await tryDice(dryRun, dice, spare) };
    },
    [key, dice, spare, view.entry, live],
  );
  // A dry run may stop short of a roll that the order itself then asks for.
  const [learnt, setLearnt] = useState<{ key: string; of: Thrown[]; trial: DiceTrial }>();
  const answer = tried.data?.key === key ? tried.data.trial : undefined;
  const trial = (learnt?.key === key && learnt.of === dice ? learnt.trial : answer) ?? { dice };
  const give = (dice: Thrown[], spare: Thrown[]) => setGiven({ order: key, dice, spare });

  return {
    ...trial,
    checking: !!key && live && tried.loading,
    begun: !!given,
    begin: () => give(dice, spare),
    set(index, face) {
      const roll = trial.dice[index]?.roll ?? trial.next;
      if (!roll) return;
      give(
        [...trial.dice.slice(0, index), { roll, face }],
        [...trial.dice.slice(index + 1), ...spare],
      );
    },
    restart: () => give([], NONE),
    learn(refusal) {
      const said = key ? trialOf(trial.dice, refusal) : undefined;
      if (!said) return false;
      setLearnt({ key, of: dice, trial: said });
      give(dice, spare);
      return true;
    },
  };
}

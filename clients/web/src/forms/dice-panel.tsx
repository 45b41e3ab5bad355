// The real dice given so far, any of which can be changed, and the question for the next.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Die, purposeOf } from "../art/dice";
import { Review } from "../ui/confirm";
import { groupBy } from "../view/rows";
import { DiePrompt } from "./real-dice";
import type { RealDice } from "./use-real-dice";
import "./dice-panel.css";

interface Props {
  real: RealDice;
  /** The button that sends the order, for when no die is wanted. */
  children: ComponentChildren;
}

export function DicePanel({ real, children }: Props) {
  const { dice, next, checking } = real;
  const [changing, setChanging] = useState<number>();
  const index = changing !== undefined && changing < dice.length ? changing : dice.length;
  const asked = dice[index]?.roll ?? next;
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [dice.length]);
  const rolls = groupBy([...dice.entries()], ([, { roll }]) => roll.label);
  const give = (face: number) => {
    setChanging(undefined);
    real.set(index, face);
  };
  return (
    <>
      <Review title="Your dice" class="dice-panel" shown={asked ? changing : "all"}>
        {dice.length > 0 && (
          <ul ref={list}>
            {[...rolls].map(([label, thrown]) => (
              <li key={label}>
                <span>{thrown[0] && purposeOf(thrown[0][1].roll)}</span>
                {thrown.map(([at, { roll, face }]) => (
                  <button
                    key={at}
                    type="button"
                    class="thrown"
                    aria-label={`Change die ${at + 1}, which shows ${face}`}
                    aria-pressed={at === index}
                    onClick={() => setChanging(at === index ? undefined : at)}
                  >
                    <Die face={face} sides={roll.sides} />
                  </button>
                ))}
              </li>
            ))}
          </ul>
        )}
        {asked && <DiePrompt roll={asked} busy={checking} onFace={give} />}
        {dice.length > 0 && (
          <p class="field-help">
            Press a die to change it.{" "}
            <button type="button" class="link" onClick={real.restart}>
              Start the dice again
            </button>
          </p>
        )}
      </Review>
      {!asked && children}
    </>
  );
}

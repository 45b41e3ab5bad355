// Dice as they fell.
import { type Roll, RollSource } from "@muster/dice_pb";
import { titled } from "../ui/text";

// The squares of a three-by-three grid that hold a pip, for each face.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Die({ face, sides }: { face: number; sides: number }) {
  const pips = sides <= 6 ? PIPS[face] : undefined;
  return (
    <svg class="die" viewBox="0 0 32 32" role="img" aria-label={`${face} on a D${sides}`}>
      {pips ? (
        <rect x="1.5" y="1.5" width="29" height="29" rx="6" />
      ) : (
        <path d="M16 1l15 11v9L16 31 1 21v-9z" />
      )}
      {pips?.map((square) => (
        <circle
          key={square}
          cx={9 + (square % 3) * 7}
          cy={9 + Math.floor(square / 3) * 7}
          r="2.8"
        />
      ))}
      {!pips && (
        <text x="16" y="21">
          {face}
        </text>
      )}
    </svg>
  );
}

/** A roll's subject or else its label, without the turn, which the entry already shows. */
export function purposeOf(roll: Roll): string {
  return (roll.subject || roll.label)
    .split(" / ")
    .filter((part) => !/^turn \d+$/.test(part))
    .map(titled)
    .join(" · ")
    .replace(/\bcp\b/gi, "CP");
}

interface RollsProps {
  rolls: Roll[];
  typedBy?: { name: string }[];
  most?: number;
}

export function Rolls({ rolls, typedBy = [], most = Infinity }: RollsProps) {
  if (rolls.length === 0) return null;
  const typists = typedBy.map(({ name }) => name).filter(Boolean);
  return (
    <ul class="rolls" aria-label="Dice">
      {rolls.slice(0, most).map((roll) => (
        <li key={roll.label} title={purposeOf(roll)}>
          {roll.faces.map((face, index) => (
            <Die key={index} face={face} sides={roll.sides} />
          ))}
          <span>
            {purposeOf(roll)}
            {roll.source === RollSource.TYPED && " (real dice)"}
          </span>
        </li>
      ))}
      {rolls.length > most && <li>and {rolls.length - most} more</li>}
      {typists.length > 0 && <li>Typed in by {typists.join(" and ")}</li>}
    </ul>
  );
}

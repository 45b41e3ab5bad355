// Checks the server's dice against the seeds that it has revealed, trusting nothing that it computed.
import { equals, fromBinary } from "@bufbuild/protobuf";
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import { type Roll, RollSchema, RollSource } from "@muster/dice_pb";
import { EntrySchema } from "@muster/entry_pb";
import type { ShownEntry } from "@muster/log_pb";
import { RecordSchema } from "@muster/record_pb";
import { extended, type Fingerprint, fingerprintOf, isSame, ORIGIN } from "./chain";

const BYTE_VALUES = 256;

/**
 * The bytes of HMAC-SHA256(seed, label) in order, then those of the HMAC of that block, and so on.
 * A byte that would favour the low faces is skipped.
 */
export function facesFromSeed(
  seed: Uint8Array,
  { label, count, sides }: Pick<Roll, "label" | "count" | "sides">,
): number[] {
  const faces: number[] = [];
  let block = utf8ToBytes(label);
  while (faces.length < count) {
    block = hmac(sha256, seed, block);
    for (const byte of block)
      if (byte < BYTE_VALUES - (BYTE_VALUES % sides)) faces.push((byte % sides) + 1);
  }
  return faces.slice(0, count);
}

export const diceName = ({ count, sides }: Roll) => `${count === 1 ? "" : count}D${sides}`;

export interface LoggedRoll {
  entry: bigint;
  roll: Roll;
}

export interface DiceVerdict {
  /** How many seeds were revealed, and are true to the hash published beforehand. */
  seeds: number;
  /** The server's rolls whose faces follow from such a seed. */
  verified: LoggedRoll[];
  /** Public rolls whose seed is still in use. */
  current: number;
  /** Secret rolls whose seed has not been revealed. */
  secret: number;
  /** Public rolls whose seed was replaced and not revealed, as at a restore or a fork. */
  withheld: number;
  /** Real dice, which no seed can vouch for. */
  typed: number;
  faults: { entry: bigint; sentence: string }[];
}

const seedId = (seededAt: bigint, secret: boolean) => `${seededAt} ${secret}`;

/** Whether the record and rolls that are shown are those in the bytes that the entry's hash covers. */
function agreesWithStored({ stored, innerHash, record, rolls }: ShownEntry): boolean {
  if (bytesToHex(sha256(stored)) !== bytesToHex(innerHash)) return false;
  try {
    const { body } = fromBinary(EntrySchema, stored);
    if (body.case === "record")
      return rolls.length === 0 && !!record && equals(RecordSchema, record, body.value);
    return (
      !record &&
      rolls.length === body.value?.rolls.length &&
      body.value.rolls.every((roll, at) => !!rolls[at] && equals(RollSchema, roll, rolls[at]))
    );
  } catch {
    return false;
  }
}

/** It is given every entry in order, void ones too, and keeps only their rolls and seeds. */
export class DiceChecker {
  readonly #promised = new Map<string, string>();
  readonly #seeds = new Map<string, Uint8Array>();
  /** Each label, with the seed that it used. */
  readonly #rolled = new Set<string>();
  readonly #serverRolls: LoggedRoll[] = [];
  readonly #faults: DiceVerdict["faults"] = [];
  #typed = 0;
  #inForce = 0n;
  #reached = ORIGIN;

  add(entry: ShownEntry) {
    const fault = (sentence: string) => this.#faults.push({ entry: entry.number, sentence });
    if (!isSame(extended(this.#reached, entry.innerHash), fingerprintOf(entry)))
      fault("It does not follow from the entry before it.");
    this.#reached = fingerprintOf(entry);
    if (entry.stored.length > 0 && !agreesWithStored(entry))
      fault("What is shown of it is not what its hash stands for.");
    this.#collectSeeds(entry, fault);
    for (const roll of entry.rolls) this.#collectRoll({ entry: entry.number, roll }, fault);
  }

  /** The entries must lead to `head`. */
  verdict(head: Fingerprint): DiceVerdict {
    const verdict: DiceVerdict = {
      seeds: this.#seeds.size,
      verified: [],
      current: 0,
      secret: 0,
      withheld: 0,
      typed: this.#typed,
      faults: [...this.#faults],
    };
    for (const { entry, roll } of this.#serverRolls) {
      const secret = !roll.audience?.everyone;
      const seed = this.#seeds.get(seedId(roll.seededAt, secret));
      const faces = seed && facesFromSeed(seed, roll).join(" ");
      const shown = roll.faces.join(" ");
      if (faces === undefined) {
        verdict[secret ? "secret" : roll.seededAt === this.#inForce ? "current" : "withheld"]++;
      } else if (faces === shown) {
        verdict.verified.push({ entry, roll });
      } else {
        const sentence = `Its ${diceName(roll)} shows ${shown}, but the seed gives ${faces}.`;
        verdict.faults.push({ entry, sentence });
      }
    }
    if (!isSame(this.#reached, head)) {
      const sentence = "The log that was sent does not lead to its fingerprint.";
      verdict.faults.push({ entry: BigInt(head.entry), sentence });
    }
    verdict.faults.sort((a, b) => Number(a.entry - b.entry));
    return verdict;
  }

  #collectSeeds({ number, record }: ShownEntry, fault: (sentence: string) => void) {
    const kind = record?.kind;
    if (kind?.case !== "seeded" && kind?.case !== "closed") return;
    for (const { seededAt, forPrivateRolls, seed } of kind.value.revealed) {
      const id = seedId(seededAt, forPrivateRolls);
      if (this.#promised.get(id) === bytesToHex(sha256(seed))) this.#seeds.set(id, seed);
      else fault(`It reveals a seed that is not the one promised at #${seededAt}.`);
    }
    if (kind.case !== "seeded") return;
    this.#promised.set(seedId(number, false), bytesToHex(kind.value.publicSeedHash));
    this.#promised.set(seedId(number, true), bytesToHex(kind.value.privateSeedHash));
    this.#inForce = number;
  }

  #collectRoll({ entry, roll }: LoggedRoll, fault: (sentence: string) => void) {
    if (roll.source !== RollSource.SERVER) {
      this.#typed++;
      return;
    }
    const use = `${roll.seededAt} ${roll.label}`;
    // Otherwise a server could pick, among its seeds, the one that rolls best.
    if (!this.#rolled.has(use) && roll.seededAt !== this.#inForce)
      fault(`Its ${diceName(roll)} does not use the seed that was then in force.`);
    else if (roll.sides < 1 || roll.sides > BYTE_VALUES || roll.faces.length !== roll.count)
      fault(`Its ${diceName(roll)} is not a possible roll.`);
    else this.#serverRolls.push({ entry, roll });
    this.#rolled.add(use);
  }
}

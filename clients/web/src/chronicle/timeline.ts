// The play that stands, as steps for the replay. Each step is looked up when it is wanted.
import type { ShownEntry } from "@muster/log_pb";
import { isInPlay } from "./log";
import type { LogReader, Selection } from "./log-reader";

/** A step is unset where the timeline has none. */
type Step = Promise<ShownEntry | undefined>;

/** It is good until play goes on. */
export class Timeline {
  readonly #found = new Map<string, ShownEntry | undefined>();

  constructor(
    private readonly reader: LogReader,
    private readonly lastTurn: number,
  ) {}

  async #first(selection: Selection): Step {
    const asked = Object.entries(selection).join();
    if (!this.#found.has(asked))
      this.#found.set(asked, await this.reader.find(selection, isInPlay));
    return this.#found.get(asked);
  }

  latest(): Step {
    return this.#first({ newestFirst: true });
  }

  /** The entry of this number, or the last step before it if it is not one. */
  async at(number: bigint): Step {
    const known = this.reader.known(number);
    if (known && isInPlay(known)) return known;
    return number > 0n ? this.#first({ newestFirst: true, through: number }) : undefined;
  }

  before({ number }: ShownEntry): Step {
    return this.at(number - 1n);
  }

  after({ number }: ShownEntry): Step {
    return this.#first({ after: number });
  }

  /** The first step of a turn, or of the next turn that has one. Past the last turn it is the latest. */
  async startOf(turn: number): Step {
    if (turn > this.lastTurn) return this.latest();
    return (await this.#first({ turn })) ?? this.startOf(turn + 1);
  }

  /** The start of a step's own turn or, from there, of the turn before. */
  async turnBefore(step: ShownEntry): Step {
    const earlier = await this.before(step);
    return earlier && this.startOf(earlier.turn);
  }

  async #boundsOf(turn: number) {
    const [first, last] = await Promise.all([
      this.#first({ turn }),
      this.#first({ turn, newestFirst: true }),
    ]);
    if (!first || !last) return undefined;
    // A turn's last step falls short of the next turn's mark. The present turn runs to the end.
    const length = Number(last.number - first.number) + (turn < this.lastTurn ? 1 : 0);
    return { first: first.number, last: last.number, length };
  }

  /** How far along a step lies, in turns: 3.5 is halfway through turn 3. */
  async positionOf({ number, turn }: ShownEntry): Promise<number> {
    const bounds = await this.#boundsOf(turn);
    return turn + (bounds?.length ? Number(number - bounds.first) / bounds.length : 0);
  }

  async atPosition(position: number): Step {
    const turn = Math.floor(position);
    const bounds = turn <= this.lastTurn && (await this.#boundsOf(turn));
    if (!bounds) return this.startOf(turn);
    const number = bounds.first + BigInt(Math.round((position - turn) * bounds.length));
    return this.at(number < bounds.last ? number : bounds.last);
  }
}

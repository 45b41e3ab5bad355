// Each seat's luck, as a chart and as a table.
import { type DiceTally, RollSource } from "@muster/dice_pb";
import { SeatLabel } from "../art/emblems";
import { useCampaign } from "../shell/campaign";
import { Loaded, ScrollingTable, Section } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { useFirstFew } from "../ui/long-list";
import { counted, grouped } from "../ui/text";
import { fairAverage, judged, type Luck, luckOf, ORDINARY } from "./luck";
import { Meaning } from "./parts";

const ROWS_AT_FIRST = 16;
/** The chart reaches this many standard deviations to each side. */
const REACH = 4;
/** A D100's hundred counts would bury the rest of its row. */
const MOST_SIDES_COUNTED = 20;

const sourceWord = (source: RollSource) => (source === RollSource.SERVER ? "server" : "real");
const along = (deviations: number) =>
  `${50 + (47 * Math.max(-REACH, Math.min(REACH, deviations))) / REACH}%`;

function Roller({ seat }: { seat: string }) {
  const { seats } = useCampaign().view;
  if (seats.some(({ id }) => id === seat)) return <SeatLabel seats={seats} seat={seat} />;
  return <span>{seat ? "A former side" : "For no side"}</span>;
}

function LuckRow({ luck }: { luck: Luck }) {
  const { words, unusual } = judged(luck);
  const source = sourceWord(luck.source);
  return (
    <li class={unusual ? "unusual" : undefined}>
      <p>
        <Roller seat={luck.seat} />{" "}
        <small>
          {counted(luck.dice, `${source} die`, `${source} dice`)}: {words}
        </small>
      </p>
      <svg aria-hidden="true">
        <line class="luck-band" x1={along(-ORDINARY)} x2={along(ORDINARY)} y1="50%" y2="50%" />
        <line class="luck-middle" x1="50%" x2="50%" y1="0" y2="100%" />
        <line class="luck-bar" x1="50%" x2={along(luck.deviations)} y1="50%" y2="50%" />
        <circle cx={along(luck.deviations)} cy="50%" r="6" />
      </svg>
    </li>
  );
}

function Chart({ tallies }: { tallies: DiceTally[] }) {
  const { shown, more } = useFirstFew(luckOf(tallies), ROWS_AT_FIRST);
  return (
    <>
      <div class="luck">
        <p class="luck-axis" aria-hidden="true">
          <span>Low rolls</span>
          <span>Average</span>
          <span>High rolls</span>
        </p>
        <ul aria-label="Each side's luck">
          {shown.map((luck) => (
            <LuckRow key={`${luck.source} ${luck.seat}`} luck={luck} />
          ))}
        </ul>
      </div>
      {more}
    </>
  );
}

function Figures({ tallies }: { tallies: DiceTally[] }) {
  const { shown, more } = useFirstFew(tallies, 4 * ROWS_AT_FIRST);
  return (
    <details class="luck-figures">
      <summary>The figures</summary>
      <ScrollingTable title="Dice thrown">
        <thead>
          <tr>
            <th scope="col">Side</th>
            <th scope="col">Dice</th>
            {["Thrown", "Average", "Fair average"].map((title) => (
              <th key={title} scope="col" class="number">
                {title}
              </th>
            ))}
            <th scope="col">Times for each face, from 1</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ seat, source, voided, sides, dice, total, faces }, index) => (
            <tr key={index}>
              <th scope="row">
                <Roller seat={seat} />
              </th>
              <td>
                D{sides}, {sourceWord(source)}
                {voided && ", void"}
              </td>
              <td class="number">{grouped(dice)}</td>
              <td class="number">{(Number(total) / Number(dice)).toFixed(2)}</td>
              <td class="number">{fairAverage(sides).toFixed(2)}</td>
              <td>{sides <= MOST_SIDES_COUNTED && faces.join(" · ")}</td>
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      {more}
    </details>
  );
}

export function LuckSection() {
  const { api, campaign, head, live, seat: own } = useCampaign();
  const place = ({ seat }: DiceTally) => (!seat ? 2 : seat === own ? 0 : 1);
  const report = useQuery(
    async (signal) =>
      (await api.ledger.reportDice({ campaign }, { signal })).tallies.toSorted(
        (a, b) => place(a) - place(b),
      ),
    [head, live],
  );
  return (
    <Section title="Luck">
      <Loaded query={report}>
        {(tallies) =>
          tallies.length === 0 ? (
            <p class="empty">No dice have been rolled that you may see.</p>
          ) : (
            <>
              <p>
                The server's count of the dice that you may see. Fair dice land in the shaded band
                19 times in 20. High is not always good.
              </p>
              <Chart tallies={tallies} />
              <Figures tallies={tallies} />
            </>
          )
        }
      </Loaded>
      <Meaning
        proves="only how unusual each side's rolls are."
        leaves="that anyone cheated. Fair dice have runs of luck too."
      />
    </Section>
  );
}

// Each seat's points, or its balance in one currency, at the end of each turn.
import { useRef, useState } from "preact/hooks";
import { type Balance, Unit } from "@muster/books_pb";
import type { Moment } from "@muster/log_pb";
import { SeatLabel } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { useSize } from "../map/camera";
import { useCampaign } from "../shell/campaign";
import { useTheme } from "../shell/theme";
import { currenciesOf, currencyName, kindOf, pointsOf, readBalances } from "./balances";
import { useQuery } from "../ui/hooks";
import { Refused, ScrollingTable, Section } from "../ui/components";
import { sampleTurns, ticksBetween } from "./axes";
import { capitalised, grouped, titled } from "../ui/text";
import { turnWord } from "../view/turns";

const MOST_TURNS = 31;
/** Of more seats than this, only those with the most are charted, and the reader's own. */
const MOST_LINES = 6;
const MARGIN = { left: 52, right: 16, top: 14, bottom: 26 };

interface Series {
  seat: string;
  points: number[];
}

function Plot({ turns, series }: { turns: number[]; series: Series[] }) {
  const { seats } = useCampaign().view;
  const dark = useTheme() === "dark";
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box) ?? { width: 340, height: 260 };
  const values = series.flatMap(({ points }) => points);
  const ticks = ticksBetween(Math.min(...values), Math.max(...values));
  const [least = 0, greatest = 1] = [ticks[0], ticks.at(-1)];
  const x = (index: number) =>
    MARGIN.left + (index / Math.max(1, turns.length - 1)) * (width - MARGIN.left - MARGIN.right);
  const y = (value: number) =>
    height -
    MARGIN.bottom -
    ((value - least) / (greatest - least)) * (height - MARGIN.top - MARGIN.bottom);
  const every = Math.ceil(turns.length / (width / 70));
  const labelled = (index: number) => (turns.length - 1 - index) % every === 0;
  return (
    <div ref={box} class="chart">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="Each side's points by turn. The figures follow as a table."
      >
        {ticks.map((tick) => (
          <g key={tick}>
            <path class="chart-rule" d={`M${MARGIN.left} ${y(tick)}H${width - MARGIN.right}`} />
            <text x={MARGIN.left - 12} y={y(tick) + 4} text-anchor="end">
              {grouped(tick)}
            </text>
          </g>
        ))}
        {turns.map(
          (turn, index) =>
            labelled(index) && (
              <text key={turn} x={x(index)} y={height - 5} text-anchor="middle">
                {turn === 0 ? "Start" : turn}
              </text>
            ),
        )}
        {series.map(({ seat, points }) => {
          const { bright, colour, dashes, device } = armsOf(seats, seat);
          const ink = dark ? bright : colour;
          return (
            <g key={seat} fill={ink}>
              <polyline
                points={points.map((value, index) => `${x(index)},${y(value)}`).join(" ")}
                fill="none"
                stroke={ink}
                stroke-width="2.2"
                stroke-dasharray={dashes}
              />
              {points.map(
                (value, index) =>
                  labelled(index) && (
                    <path
                      key={index}
                      d={device}
                      transform={`translate(${x(index)} ${y(value)}) scale(.75)`}
                    />
                  ),
              )}
            </g>
          );
        })}
      </svg>
    </div>
  );
}

export function BooksChart({ balances }: { balances: Balance[] }) {
  const campaign = useCampaign();
  const { seats, turn } = campaign.view;
  const currencies = currenciesOf(campaign.view);
  const [kind, setKind] = useState(currencies[0] ?? "");
  const word = turnWord(campaign.view);
  // Open play begins in turn 1.
  const momentOf = (at: number): Moment["kind"] =>
    at === 0 && campaign.view.openPlay ? { case: "entry", value: 1n } : { case: "turn", value: at };
  // Past turns change only by a correction.
  const past = useQuery(
    (signal) =>
      Promise.all(
        sampleTurns(turn, MOST_TURNS)
          .slice(0, -1)
          .map(async (at) => ({
            at,
            balances: await readBalances(campaign, signal, momentOf(at)),
          })),
      ),
    [turn, campaign.revision],
  );
  const kinds = [
    ...new Set(balances.filter(({ seat, unit }) => seat && unit === Unit.PTS).map(kindOf)),
  ];
  if (kinds.length + currencies.length === 0) return null;
  const ofCurrency = currencies.length > 0;
  const amountOf = (all: Balance[], id: string) =>
    Number(
      ofCurrency
        ? (all.find(({ seat, currency }) => seat === id && currency === kind)?.amount ?? 0n)
        : pointsOf(all, id, kind),
    );
  const charted = ofCurrency
    ? seats
        .map(({ id }) => ({ id, amount: amountOf(balances, id) }))
        .sort((a, b) => b.amount - a.amount)
        .filter(({ id }, index) => index < MOST_LINES || id === campaign.seat)
    : seats;
  const nameOf = (each: string) => {
    if (ofCurrency) return capitalised(currencyName(campaign.view, each));
    return each ? `${titled(each)} points` : "All points";
  };
  const moments = [...(past.data ?? []).filter(({ at }) => at < turn), { at: turn, balances }];
  const series = charted.map(({ id }) => ({
    seat: id,
    points: moments.map((moment) => amountOf(moment.balances, id)),
  }));
  return (
    <Section title={`${ofCurrency ? "Balances" : "Points"} over the ${word.toLowerCase()}s`}>
      <Refused refusal={past.refusal} />
      <div class="row" role="group" aria-label="What to chart">
        {(ofCurrency ? currencies : ["", ...kinds]).map((each) => (
          <button
            key={each}
            type="button"
            class={each === kind ? "primary" : undefined}
            aria-pressed={each === kind}
            onClick={() => setKind(each)}
          >
            {nameOf(each)}
          </button>
        ))}
      </div>
      <Plot turns={moments.map(({ at }) => at)} series={series} />
      <div class="legend">
        {charted.map(({ id }) => (
          <SeatLabel key={id} seats={seats} seat={id} />
        ))}
      </div>
      {charted.length < seats.length && (
        <p class="quiet">
          The {MOST_LINES} who have most{campaign.seat && ", and you"}.
        </p>
      )}
      <details>
        <summary>The figures</summary>
        <ScrollingTable title="Points by turn">
          <thead>
            <tr>
              <th scope="col">{word}</th>
              {charted.map(({ id }) => (
                <th key={id} scope="col" class="number">
                  <SeatLabel seats={seats} seat={id} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {moments.map(({ at }, index) => (
              <tr key={at}>
                <th scope="row">{at}</th>
                {series.map(({ seat, points }) => (
                  <td key={seat} class="number">
                    {grouped(points[index] ?? 0)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </ScrollingTable>
      </details>
    </Section>
  );
}

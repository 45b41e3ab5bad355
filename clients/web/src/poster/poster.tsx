// The poster: one page if that is legible, and otherwise a first page with the tables after it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Balance } from "@muster/books_pb";
import { Page, type View } from "@muster/view_pb";
import { CampaignMap } from "../map/campaign-map";
import { MapKey } from "../map/key";
import { Legend } from "../map/legend";
import type { Fingerprint } from "../proof/chain";
import { FingerprintText } from "../proof/parts";
import { proofLink } from "../proof/poster-fingerprint";
import { QrCode } from "../setup/qr-code";
import { useSharedAddress } from "../setup/shared-address";
import { useCampaign } from "../shell/campaign";
import { Podium } from "../standings/podium";
import { cellText } from "../ui/text";
import { turnName } from "../view/turns";
import { ArmiesTables } from "./armies-tables";
import { LeagueTables } from "./league-tables";

/** The page's height over its width, as the style sheet has it, with a little to spare. */
const PAGE_SHAPE = 1.325;
/** Type sizes to try, in percent of the page's width. The last is 8 points. */
const TYPE_SIZES = [1.75, 1.62, 1.5];

/** Takes the largest type at which everything fits on the page, and says whether any does. */
const fitToPage = (page: HTMLElement) =>
  TYPE_SIZES.some((size) => {
    page.style.setProperty("font-size", `${size}cqw`);
    return page.offsetHeight <= page.offsetWidth * PAGE_SHAPE;
  });

function Foot({ fingerprint }: { fingerprint: Fingerprint }) {
  const { campaign } = useCampaign();
  return (
    <div class="poster-foot">
      <QrCode
        text={proofLink(useSharedAddress().origin, campaign, fingerprint)}
        title="QR code of the fingerprint"
      />
      <div>
        <p>
          Fingerprint at entry #{fingerprint.entry}, printed{" "}
          {new Date().toLocaleDateString(undefined, { dateStyle: "long" })}
        </p>
        <FingerprintText hash={fingerprint.hash} />
        <p>
          To check that the history has not been changed since, scan the code with the phone that
          you play on, or type the fingerprint into Muster's Proof page.
        </p>
      </div>
    </div>
  );
}

interface Props {
  view: View;
  balances: Balance[];
  fingerprint: Fingerprint;
}

export function Poster({ view, balances, fingerprint }: Props) {
  const name = useCampaign().about.campaign?.name;
  const league = view.pages.includes(Page.STANDINGS);
  const map = view.pages.includes(Page.MAP) ? view.map : undefined;
  const facts = view.facts
    .filter(({ seat }) => !seat)
    .map(({ title, value }) => `${title}: ${cellText(value)}`);

  const firstPage = useRef<HTMLElement>(null);
  // Each new view is first tried on one page.
  const [tooLong, setTooLong] = useState<View>();
  const several = tooLong === view;
  useLayoutEffect(() => {
    if (firstPage.current && !fitToPage(firstPage.current)) setTooLong(view);
  }, [view, several]);

  return (
    <div class="poster-sheet">
      <article ref={firstPage} class="poster paper-light">
        <div class="poster-head">
          <h2>{name}</h2>
          <p>{view.ending || [turnName(view), ...facts].join("  ·  ")}</p>
        </div>
        {map ? (
          <>
            <div class="poster-map">
              <CampaignMap map={map} seats={view.seats} title="Campaign map" printed />
            </div>
            {league || several ? <Legend view={view} printed /> : <MapKey map={map} printed />}
          </>
        ) : (
          league && <Podium view={view} printed />
        )}
        {league && <LeagueTables view={view} part={several ? "leaders" : "all"} />}
        {!league && !several && <ArmiesTables view={view} balances={balances} />}
        <Foot fingerprint={fingerprint} />
      </article>
      {several && (
        <article class="poster poster-rest paper-light">
          {/* A browser prints the head of a table again on each page. */}
          <table role="presentation">
            <thead>
              <tr>
                <td>
                  <h2>
                    {name}
                    <small>Continued, at entry #{fingerprint.entry}</small>
                  </h2>
                </td>
              </tr>
            </thead>
            <tbody>
              <tr>
                <td>
                  {league ? (
                    <LeagueTables view={view} part="rest" />
                  ) : (
                    <ArmiesTables view={view} balances={balances} />
                  )}
                </td>
              </tr>
            </tbody>
          </table>
        </article>
      )}
    </div>
  );
}

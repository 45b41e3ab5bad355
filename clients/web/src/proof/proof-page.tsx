// Every check that a member can make, and what each proves.
import { Page } from "../ui/components";
import { AuditSection } from "./audit-section";
import { DiceSection } from "./dice-section";
import { HistorySection } from "./history-section";
import { LuckSection } from "./luck-section";
import { PosterSection } from "./poster-section";

export function ProofPage({ route }: { route: string[] }) {
  const poster = <PosterSection key={route.join("/")} route={route} />;
  // Whoever has scanned a poster came for that check.
  const scanned = route.length > 0;
  return (
    <Page title="Proof" lead="Check the history and the dice for yourself.">
      <div class="columns proof">
        <div>
          {scanned && poster}
          <HistorySection />
          <DiceSection />
          <LuckSection />
        </div>
        <div>
          {!scanned && poster}
          <AuditSection />
          <p class="quiet">
            This page itself comes from the server, so a host who altered Muster could alter these
            checks. To rule that out, use a copy of Muster's command line from somewhere else.
          </p>
        </div>
      </div>
    </Page>
  );
}

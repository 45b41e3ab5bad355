// On a battle's sheet: playing it as a scenario, and bringing the result back.
import { useEffect, useState } from "preact/hooks";
import { FieldRole, type Order } from "@muster/form_pb";
import type { CreateScenarioResponse, Scenario } from "@muster/scenario_service_pb";
import { allPages } from "../api/client";
import { FieldView } from "../forms/fields";
import { fillForm } from "../forms/offers";
import { argumentsOf, type Values, valuesOf } from "../forms/values";
import { InvitationCard, linkTo } from "../setup/invitation-card";
import { useCampaign } from "../shell/campaign";
import { heldFor } from "../shell/tokens";
import { useAction, useQuery } from "../ui/hooks";
import { Dialog, Labelled, Refused } from "../ui/components";
import { capitalised, seatName } from "../ui/text";

/** A scenario has a log of its own, which this campaign's watch does not follow. */
const LOOK_AGAIN_MS = 5000;
/** The fields of a report that a scenario settles. */
const SETTLED = [FieldRole.BATTLE, FieldRole.RESULT];

interface BattleProps {
  battle: string;
  sides: string[];
}

function SidePicker({
  title,
  sides,
  value,
  blank,
  onPick,
}: {
  title: string;
  sides: string[];
  value: string;
  blank?: string;
  onPick: (side: string) => void;
}) {
  const { seats } = useCampaign().view;
  return (
    <Labelled title={title}>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {blank && <option value="">{blank}</option>}
        {sides.map((side) => (
          <option key={side} value={side}>
            {seatName(seats, side)}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

function StartDialog({
  battle,
  sides,
  again,
  onClose,
}: BattleProps & { again: boolean; onClose: () => void }) {
  const { campaign } = useCampaign();
  const [attacker, setAttacker] = useState("");
  const [made, setMade] = useState<Pick<CreateScenarioResponse, "scenario" | "invitations">>();
  const [another] = useState(again);
  const action = useAction();
  const start = () =>
    action.run(async (send) => {
      const { scenario, invitations = [] } = await send("createScenario", {
        campaign,
        battle,
        attacker,
        again: another,
      });
      setMade({ scenario, invitations });
    });
  const uninvited = made?.invitations.filter(({ token }) => !token) ?? [];
  return (
    <Dialog title="Play as a scenario" wide={!!made} onClose={onClose}>
      {made ? (
        <div class="stack">
          <p role="status">
            {uninvited.length > 0
              ? "A playing referee gets no other seat's link: invite each player from inside the scenario."
              : "Give each player their link. They are secret, and gone when you close this."}{" "}
            You referee <a href={linkTo(made.scenario?.id)}>{made.scenario?.name}</a>.
          </p>
          <ul class="setup-cards">
            {made.invitations
              .filter(({ token }) => token)
              .map(({ title, token }) => (
                <InvitationCard
                  key={token}
                  who={capitalised(title)}
                  link={linkTo(made.scenario?.id, token)}
                />
              ))}
          </ul>
          {uninvited.length > 0 && (
            <ul aria-label="Seats to invite">
              {uninvited.map(({ title }) => (
                <li key={title}>{capitalised(title)}</li>
              ))}
            </ul>
          )}
        </div>
      ) : (
        <div class="stack">
          <p class="quiet">
            It is a game of its own, with a link for each player. Its result comes back here as an
            ordinary report.
          </p>
          <SidePicker
            title="Who attacks"
            sides={sides}
            value={attacker}
            blank="As the scenario has it"
            onPick={setAttacker}
          />
          <Refused refusal={action.refusal} />
          <button type="button" class="primary" aria-disabled={action.busy} onClick={start}>
            Start the scenario
          </button>
        </div>
      )}
    </Dialog>
  );
}

function ReportDialog({
  battle,
  sides,
  scenario,
  report,
  onClose,
}: BattleProps & { scenario: Scenario; report: Order; onClose: () => void }) {
  const campaign = useCampaign();
  const [seat, setSeat] = useState(campaign.seat || report.seat);
  const [values, setValues] = useState<Values>({});
  const action = useAction();
  const given = valuesOf(report.arguments);
  const form = useQuery(
    (signal) =>
      fillForm(campaign, { verb: report.verb, seat, values: { ...given, ...values } }, signal),
    [seat, values],
  );
  const give = () =>
    action.run((send) =>
      send("reportScenario", {
        campaign: campaign.campaign,
        battle,
        scenario: scenario.campaign?.id,
        seat,
        arguments: argumentsOf(values),
      }).then(onClose),
    );
  return (
    <Dialog title="Report its result" onClose={onClose}>
      <div class="stack">
        <p>{scenario.ending} The other side confirms the report, as usual.</p>
        {campaign.referee && (
          <SidePicker title="Reported by" sides={sides} value={seat} onPick={setSeat} />
        )}
        {form.data?.fields
          .filter(({ role }) => !SETTLED.includes(role))
          .map((field) => (
            <FieldView key={field.key} field={field} values={values} onChange={setValues} />
          ))}
        <Refused refusal={action.refusal} />
        <button type="button" class="primary" aria-disabled={action.busy} onClick={give}>
          Report
        </button>
      </div>
    </Dialog>
  );
}

export function Scenarios({ battle, sides, inPlay }: BattleProps & { inPlay: boolean }) {
  const { api, campaign, head, referee, seat } = useCampaign();
  const [looks, setLooks] = useState(0);
  const [starting, setStarting] = useState(false);
  const [reporting, setReporting] = useState<Scenario>();
  const scenarios =
    useQuery(
      (signal) =>
        allPages(
          (page) => api.scenarios.listScenarios({ campaign, battle, ...page }, { signal }),
          (page) => page.scenarios,
        ),
      [battle, head, looks, starting],
    ).data ?? [];
  useEffect(() => {
    if (!inPlay) return undefined;
    const timer = setInterval(
      () => document.hidden || setLooks((count) => count + 1),
      LOOK_AGAIN_MS,
    );
    return () => clearInterval(timer);
  }, [inPlay]);
  return (
    <>
      {scenarios.map((scenario) => (
        <div key={scenario.campaign?.id} class="scenario">
          <p>
            Played as{" "}
            {heldFor(scenario.campaign?.id ?? "") ? (
              <a href={linkTo(scenario.campaign?.id)}>{scenario.campaign?.name}</a>
            ) : (
              scenario.campaign?.name
            )}
            . {scenario.ending || "It has no result yet."}
          </p>
          {inPlay && scenario.report && (referee || sides.includes(seat)) && (
            <button type="button" onClick={() => setReporting(scenario)}>
              Report its result
            </button>
          )}
        </div>
      ))}
      {inPlay && referee && (
        <div class="row">
          <button type="button" onClick={() => setStarting(true)}>
            {scenarios.length > 0 ? "Start another scenario" : "Play as a scenario"}
          </button>
        </div>
      )}
      {starting && (
        <StartDialog
          {...{ battle, sides }}
          again={scenarios.length > 0}
          onClose={() => setStarting(false)}
        />
      )}
      {reporting?.report && (
        <ReportDialog
          {...{ battle, sides }}
          scenario={reporting}
          report={reporting.report}
          onClose={() => setReporting(undefined)}
        />
      )}
    </>
  );
}

// The server's audit of its own log, which is only ever the server's word.
import { useEffect, useState } from "preact/hooks";
import type { AuditReport } from "@muster/audit_pb";
import { Icon } from "../art/icons";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Refused, Section } from "../ui/components";
import { useAction } from "../ui/hooks";
import { counted, grouped, sentence } from "../ui/text";
import { Meaning, Outcome } from "./parts";
import { useHistory } from "./use-history";

function Report({ report, changed }: { report: AuditReport; changed: boolean }) {
  const { head, checks, faults } = report;
  const passed = faults.length === 0;
  const unchecked = useHistory() === "unchecked";
  return (
    <>
      {unchecked && (
        <p class="notice">This browser has yet to check that this is the log that it saw.</p>
      )}
      {changed && (
        <Outcome passed={false}>
          The server audited a log that is not the one that you saw before. Its audit cannot tell
          that the history has changed.
        </Outcome>
      )}
      {!(changed && passed) && (
        <p class={passed ? "verdict" : "verdict failed"}>
          <small>The server says that</small>{" "}
          {passed ? "the audit passed" : `the audit found ${counted(faults.length, "fault")}`}{" "}
          <small>up to entry #{String(head?.number)}</small>
        </p>
      )}
      {faults.map(({ entry, account, sentence: clause }, index) => (
        <p key={index} class="refusal">
          {entry > 0n && <a href={href("chronicle", entry)}>#{String(entry)}</a>} {sentence(clause)}{" "}
          {account && <a href={href("books", account)}>Open the statement</a>}
        </p>
      ))}
      {!changed && (
        <ul class="checks" aria-label="What the server says it checked">
          {checks.map(({ id, claim, checked }) => (
            <li key={id}>
              <Icon name={faults.some(({ check }) => check === id) ? "close" : "tick"} />
              <span>
                {sentence(claim)} <small class="quiet">{grouped(checked)} checked</small>
              </span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** `linked` adds the way to the Proof page. */
export function AuditSection({ linked }: { linked?: boolean }) {
  const { api, campaign } = useCampaign();
  const [report, setReport] = useState<AuditReport>();
  const changed = useHistory() === "changed";
  // An earlier report may be of the other history.
  useEffect(() => setReport(undefined), [changed]);
  const action = useAction();
  return (
    <Section title="The server's audit">
      <p>
        Any member can have the server read its stored log again and check every total against it.{" "}
        {linked && (
          <>
            The checks that this device makes for itself are on{" "}
            <a href={href("proof")}>the Proof page</a>.
          </>
        )}
      </p>
      <div class="row">
        <button
          type="button"
          class="primary"
          aria-disabled={action.busy}
          onClick={() =>
            action.run(async () => {
              setReport(undefined);
              setReport((await api.ledger.audit({ campaign })).report);
            })
          }
        >
          Audit the books
        </button>
      </div>
      <Refused refusal={action.refusal} />
      <div class="stack" role="status">
        {report && <Report report={report} changed={changed} />}
      </div>
      <Meaning
        proves="that the stored log is undamaged and the totals agree with it, if you take the server's word."
        leaves="that the server is honest, that this is the log that you saw before, or that a report matches what happened on the table."
      />
    </Section>
  );
}

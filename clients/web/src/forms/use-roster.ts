// Starting the roster form from the roster that it will replace.
import { useEffect, useRef } from "preact/hooks";
import { allPages } from "../api/client";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import type { FormInput } from "./offers";
import { rosterValues } from "./roster";
import { argumentsOf, type Values, without } from "./values";

const rowsIn = (values: Values) => JSON.stringify(argumentsOf(without(values, ["army"])));

/** Fills in the units whenever an army is chosen, unless that would lose something typed. */
export function useStandingRoster({ verb, seat, values }: FormInput, setValues: (change: (now: Values) => Values) => void) {
  const { api, campaign, view } = useCampaign();
  const army = verb === "roster" ? values?.army : undefined;
  const { data: standing } = useQuery(
    async (signal) => {
      if (!army) return undefined;
      const log = await allPages((page) => api.ledger.listEntries({ campaign, seat, ...page }, { signal }), (page) => page.entries);
      return { army, ...rosterValues(view, log, army) };
    },
    [army, seat],
  );
  const untouched = useRef(rowsIn({}));
  useEffect(() => {
    if (!standing) return;
    setValues((now) => {
      if (now.army !== standing.army || ![untouched.current, rowsIn({})].includes(rowsIn(now))) return now;
      untouched.current = rowsIn(standing);
      return standing;
    });
  }, [standing, setValues]);
}

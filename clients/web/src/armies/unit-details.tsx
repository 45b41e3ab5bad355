// What the modules know of one army's units, beyond its roster.
import { ColumnRole, TableRole } from "@muster/view_pb";
import { useCampaign } from "../shell/campaign";
import { tableOf, where } from "../view/rows";
import { ViewTable } from "../view/view-table";

const DETAILS = [TableRole.UNIT_PROFILES, TableRole.UNIT_ITEMS, TableRole.UNIT_HONOURS];

export function UnitDetails({ army, name }: { army: string; name: string }) {
  const { view } = useCampaign();
  return (
    <>
      {DETAILS.map((role) => {
        const whole = tableOf(view, role);
        const table = whole && where(whole, (row) => row.id(ColumnRole.ARMY) === army);
        if (!table?.rows.length) return null;
        return (
          <ViewTable
            key={role}
            table={{ ...table, title: `${table.title} of ${name}` }}
            without={[ColumnRole.ARMY]}
          />
        );
      })}
    </>
  );
}

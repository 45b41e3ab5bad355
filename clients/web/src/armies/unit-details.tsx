// What the modules know of one army's units, beyond its roster.
import { useCampaign } from "../shell/campaign";
import { rowsOf, tableOf, where } from "../view/rows";
import { ViewTable } from "../view/view-table";

export function UnitDetails({ army, name }: { army: string; name: string }) {
  const { view } = useCampaign();
  return (
    <>
      {["profiles", "items", "veterans"].map((key) => {
        const whole = tableOf(view, key);
        const table = whole && where(whole, (row) => row.id("army") === army);
        const rows = rowsOf(table);
        if (!table || rows.length === 0) return null;
        const blank = table.columns.map((column) => column.key).filter((column) => rows.every((row) => !row.id(column)));
        return <ViewTable key={key} table={{ ...table, title: `${table.title} of ${name}` }} without={["army", ...blank]} />;
      })}
    </>
  );
}

// How the server's own backups are going, for its owner.
import type { Api } from "../api/client";
import { useQuery } from "../ui/hooks";
import { useReadings } from "../ui/use-readings";
import { moment, sentence } from "../ui/text";

function useDailyBackups(api: Api) {
  const readings = useReadings();
  return useQuery((signal) => api.server.getDailyBackups({}, { signal }), [api, readings]).data;
}

export function BackupWarning({ api }: { api: Api }) {
  const problem = useDailyBackups(api)?.problem;
  if (!problem) return null;
  return (
    <p class="refusal" role="alert">
      {sentence(problem)} Until that is mended, download backups by hand, from the list of
      campaigns.
    </p>
  );
}

export function DailyBackups({ api }: { api: Api }) {
  const backups = useDailyBackups(api);
  if (!backups) return null;
  const { folder, keep, newest } = backups;
  if (!folder) return <p>This server takes no daily backups.</p>;
  return (
    <p class="daily-backups">
      It takes and checks a backup every day, and keeps {keep} in <code>{folder}</code>.{" "}
      {newest ? `The newest is from ${moment(newest)}.` : "There is none yet."}
    </p>
  );
}

// Fetching a backup of the whole server, and checking it as it arrives.
import { sha256 } from "@noble/hashes/sha2";
import type { BackupSummary } from "@muster/server_service_pb";
import type { Api } from "../api/client";
import { refusalOf } from "../api/refusal";
import { hex } from "../ui/text";

export interface Backup {
  file: Blob;
  name: string;
  summary: BackupSummary;
}

const MOST_TRIES = 5;

/** As the command line names it. A restore from a folder passes over one that ends in `.partial`. */
export const backupName = (time: Date, { damage }: Pick<BackupSummary, "damage">) =>
  `muster-${time.toISOString().replace(/[-:]/g, "")}.${damage.length > 0 ? "partial" : "backup"}`;

async function fetchOnce(api: Api, onProgress: (bytes: number) => void): Promise<Backup> {
  const began = new Date();
  // A browser can keep a Blob on its disk, so a large backup need not fit in memory.
  const parts: Blob[] = [];
  let bytes = 0;
  let summary: BackupSummary | undefined;
  for await (const part of api.server.backup({})) {
    summary = part.summary;
    if (summary) continue;
    if (hex(sha256(part.chunk)) !== hex(part.sha256))
      throw new Error("part of the backup was changed on its way here, so it was not kept");
    parts.push(new Blob([part.chunk]));
    onProgress((bytes += part.chunk.length));
  }
  if (!summary) throw new Error("the backup stopped before its end, so it was not kept");
  const file = new Blob(parts, { type: "application/octet-stream" });
  return { file, name: backupName(began, summary), summary };
}

/** The server gives up if a file is withdrawn after its campaign's log has been sent. */
export async function fetchBackup(api: Api, onProgress: (bytes: number) => void): Promise<Backup> {
  for (let tries = 1; ; tries++) {
    try {
      return await fetchOnce(api, onProgress);
    } catch (error) {
      if (tries === MOST_TRIES || refusalOf(error).reason !== "FILE_WITHDRAWN") throw error;
    }
  }
}

// Picked files as the server takes them, with each workbook turned into its sheets.
import { type Upload, uploadsOf } from "../api/files";

export async function sheetsAndFilesOf(picked: File[]): Promise<Upload[]> {
  const each = (await uploadsOf(picked)).map(async (file) =>
    /\.xls[xm]$/i.test(file.name) ? (await import("./workbook")).sheetsOf(file) : [file],
  );
  return (await Promise.all(each)).flat();
}

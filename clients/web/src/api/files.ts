// Files on their way to and from the server.
import type { FileAnswer } from "@muster/file_service_pb";

export interface Upload {
  name: string;
  content: Uint8Array;
  /** The IANA name of a text file's encoding, once its sender has picked one. */
  encoding?: string;
  /** What its sender has said of its columns, terrains and the like. */
  answers?: Pick<FileAnswer, "kind" | "subject" | "answer">[];
  /** The name of the workbook that it is a sheet of. */
  workbook?: string;
}

const replacements = new WeakMap<File, Promise<File>>();

/** Has `uploadsOf` wait for another file and send that, such as a picture that is still being shrunk. */
export const sendInstead = (file: File, other: Promise<File>) => replacements.set(file, other);

export function uploadsOf(files: File[]): Promise<Upload[]> {
  return Promise.all(
    files.map(async (picked) => {
      const file = (await replacements.get(picked)) ?? picked;
      return { name: file.name, content: new Uint8Array(await file.arrayBuffer()) };
    }),
  );
}

export async function gather(stream: AsyncIterable<{ chunk: Uint8Array }>): Promise<Blob> {
  const chunks: Uint8Array[] = [];
  for await (const { chunk } of stream) chunks.push(chunk);
  // With this type a browser saves the file and never runs it, whatever it holds.
  return new Blob(chunks, { type: "application/octet-stream" });
}

/** The type of a plain raster image, by its first bytes and not its name. SVG can hold script, and is not one. */
export function rasterType(start: Uint8Array): string | undefined {
  const text = String.fromCharCode(...start.subarray(0, 12));
  if (text.startsWith("\x89PNG\r\n\x1a\n")) return "image/png";
  if (text.startsWith("\xff\xd8\xff")) return "image/jpeg";
  if (/^GIF8[79]a/.test(text)) return "image/gif";
  if (text.startsWith("RIFF") && text.slice(8) === "WEBP") return "image/webp";
  return undefined;
}

export function save(file: Blob, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** For a CSV that Muster has written. Without the byte order mark, Excel misreads accents. */
export const forExcel = (csv: Blob | string) =>
  new Blob(["\uFEFF", csv], { type: "application/octet-stream" });

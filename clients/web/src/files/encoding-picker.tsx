// Asks which encoding a file is in, with a preview of each. It picks none by itself.
import { useMemo } from "preact/hooks";
import type { Upload } from "../api/files";
import { readingsOf } from "./encodings";

export function EncodingPicker({ file, onPick }: { file: Upload; onPick: (file: Upload) => void }) {
  const readings = useMemo(() => readingsOf(file.content), [file.content]);
  const previewed = readings.some(({ lines }) => lines.length > 0);
  return (
    <div class="stack encodings" role="group" aria-label={`Encoding of ${file.name}`}>
      <p class="notice" role="alert">
        {file.name} is not {file.encoding ?? "UTF-8"} text, so nothing was imported. Pick the{" "}
        {previewed ? "version that is spelt correctly" : "encoding that it was saved in"}, or save
        the file again as UTF-8.
      </p>
      {readings
        .filter(({ encoding }) => encoding !== file.encoding)
        .map(({ encoding, title, lines }) => (
          <button key={encoding} type="button" onClick={() => onPick({ ...file, encoding })}>
            <span>
              <b>{title}</b> <small>{encoding}</small>
            </span>
            {lines.map((line, index) => (
              <samp key={index}>{line}</samp>
            ))}
          </button>
        ))}
    </div>
  );
}

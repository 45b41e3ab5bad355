// What the server asks about some files: which table, which column, which terrain, which home.
import { useState } from "preact/hooks";
import { type FileQuestion, FileQuestionKind, type Findings } from "@muster/file_service_pb";
import type { Upload } from "../api/files";
import { Labelled } from "../ui/components";
import { Menu } from "../ui/wrapping";

interface Props {
  findings: Findings;
  files: Upload[];
  /** Gives the files whose answers have changed. */
  onAnswer: (files: Upload[]) => void;
}

const isAboutTheMap = ({ kind }: FileQuestion) =>
  kind === FileQuestionKind.TERRAIN || kind === FileQuestionKind.HOME;

function withAnswers(file: Upload, given: [FileQuestion, string][]): Upload {
  const fresh = given.map(([{ kind, subject }, answer]) => ({ kind, subject, answer }));
  // What was said of one table's columns does not hold for another's.
  const retabled = fresh.some(({ kind }) => kind === FileQuestionKind.TABLE);
  const kept = (retabled ? [] : (file.answers ?? [])).filter(
    (old) => !fresh.some(({ kind, subject }) => kind === old.kind && subject === old.subject),
  );
  return { ...file, answers: [...kept, ...fresh] };
}

export function FileQuestions({ findings, files, onAnswer }: Props) {
  // Each reply has new questions, so what was chosen for the last one no longer applies.
  const [chosen, setChosen] = useState(new Map<FileQuestion, string>());
  const asked = files
    .map((file) => {
      const questions = findings.questions.filter((question) => question.file === file.name);
      const given = [...chosen].filter(([question]) => questions.includes(question));
      return { file, questions, given };
    })
    .filter(({ questions }) => questions.length > 0);
  if (asked.length === 0) return null;
  const changed = asked.filter(({ given }) => given.length > 0);

  const ask = (question: FileQuestion) => {
    const value = chosen.get(question) ?? question.answer;
    const blank = question.kind === FileQuestionKind.COLUMN ? "Not read" : "Choose…";
    return (
      <Labelled key={`${question.kind} ${question.subject}`} title={question.sentence}>
        <Menu
          chosen={question.choices.find(({ key }) => key === value)?.value ?? blank}
          value={value}
          onChange={(event) => setChosen(new Map(chosen).set(question, event.currentTarget.value))}
        >
          {!question.answer && <option value="">{blank}</option>}
          {question.choices.map(({ key, value: words }) => (
            <option key={key} value={key}>
              {words}
            </option>
          ))}
        </Menu>
      </Labelled>
    );
  };
  return (
    <div class="stack file-questions">
      {asked.map(({ file, questions }) => (
        <details
          key={file.name}
          open={
            questions.some(isAboutTheMap) ||
            findings.faults.some((fault) => fault.file === file.name)
          }
        >
          <summary>How to read {file.name}</summary>
          <div class="stack">{questions.toSorted((a, b) => rankOf(a) - rankOf(b)).map(ask)}</div>
        </details>
      ))}
      {changed.length > 0 && (
        <button
          type="button"
          class="primary"
          onClick={() => onAnswer(changed.map(({ file, given }) => withAnswers(file, given)))}
        >
          Read again with these answers
        </button>
      )}
    </div>
  );
}

/** Which table it is comes first, and then what has no answer. */
const rankOf = ({ kind, answer }: FileQuestion) =>
  kind === FileQuestionKind.TABLE ? 0 : answer ? 2 : 1;

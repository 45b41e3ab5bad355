// What the server asks about some files: which table, which column, which terrain, which home.
import { useState } from "preact/hooks";
import { type FileQuestion, FileQuestionKind, type Findings } from "@muster/file_service_pb";
import type { Upload } from "../api/files";
import { Labelled } from "../ui/components";
import { Menu } from "../ui/wrapping";

interface Props {
  findings: Findings;
  files: Upload[];
  /** Gives the files that have been answered, to be read again. */
  onAnswer: (files: Upload[]) => void;
}

type Answer = NonNullable<Upload["answers"]>[number];

const LEAVE_OUT = "none";

const isAboutTheMap = ({ kind }: FileQuestion) =>
  kind === FileQuestionKind.TERRAIN || kind === FileQuestionKind.HOME;

const answers = (answer: Answer, { kind, subject }: Omit<Answer, "answer">) =>
  answer.kind === kind && answer.subject === subject;

/** What was said of one table's columns does not hold for another's. */
const withAnswer = (before: Answer[], answer: Answer) =>
  answer.kind === FileQuestionKind.TABLE
    ? [answer]
    : [...before.filter((old) => !answers(old, answer)), answer];

export function FileQuestions({ findings, files, onAnswer }: Props) {
  // By the file's content. A second answer may be given before the first has been read.
  const [given, setGiven] = useState(new Map<Uint8Array, Answer[]>());
  const answersOf = (file: Upload) => given.get(file.content) ?? file.answers ?? [];
  const give = (file: Upload, answer: Answer) => {
    const all = new Map(given).set(file.content, withAnswer(answersOf(file), answer));
    setGiven(all);
    onAnswer(
      files
        .filter(({ content }) => all.has(content))
        .map((each) => ({ ...each, answers: all.get(each.content) })),
    );
  };

  const ask = (file: Upload, question: FileQuestion) => {
    const { kind, subject, sentence, choices } = question;
    const value =
      answersOf(file).find((answer) => answers(answer, question))?.answer ??
      (question.answer || (kind === FileQuestionKind.COLUMN ? LEAVE_OUT : ""));
    return (
      <Labelled key={`${kind} ${subject}`} title={sentence}>
        <Menu
          chosen={choices.find(({ key }) => key === value)?.value ?? "Choose…"}
          value={value}
          onChange={(event) => give(file, { kind, subject, answer: event.currentTarget.value })}
        >
          {!value && <option value="">Choose…</option>}
          {choices.map(({ key, value: words }) => (
            <option key={key} value={key}>
              {words}
            </option>
          ))}
        </Menu>
      </Labelled>
    );
  };

  const asked = files
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((file) => ({
      file,
      questions: findings.questions.filter((one) => one.file === file.name),
    }))
    .filter(({ questions }) => questions.length > 0);
  if (asked.length === 0) return null;
  return (
    <div class="stack file-questions">
      {asked.map(({ file, questions }) => (
        <details
          key={file.name}
          open={
            given.has(file.content) ||
            questions.some(isAboutTheMap) ||
            findings.faults.some((fault) => fault.file === file.name)
          }
        >
          <summary>How to read {file.name}</summary>
          <div class="stack">{questions.map((question) => ask(file, question))}</div>
        </details>
      ))}
    </div>
  );
}

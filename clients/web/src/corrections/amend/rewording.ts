// The few words on either side of those that an amendment alters.

const CONTEXT_WORDS = 6;

export function endOf(lead: string): string {
  const words = lead.split(" ");
  return words.length > CONTEXT_WORDS ? `… ${words.slice(-CONTEXT_WORDS).join(" ")}` : lead;
}

export function startOf(rest: string): string {
  const words = rest.split(" ");
  return words.length > CONTEXT_WORDS ? `${words.slice(0, CONTEXT_WORDS).join(" ")} …` : rest;
}

/** The differences of each sentence. Two are in one if the words between them are the same. */
export function bySentence<Words extends { lead: string; rest: string }>(all: Words[]): Words[][] {
  const sentences: Words[][] = [];
  for (const words of all) {
    const last = sentences.at(-1);
    if (last && words.lead && last.at(-1)?.rest === words.lead) last.push(words);
    else sentences.push([words]);
  }
  return sentences;
}

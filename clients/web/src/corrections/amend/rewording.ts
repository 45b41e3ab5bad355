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

import type { Api } from "../api/client";

export function ServerTools({ api }: { api: Api }) {
  return <div hidden={!api} />;
}

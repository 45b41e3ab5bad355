import { Page } from "../ui/components";

export function ProofPage() {
  return <Page title="Proof" />;
}

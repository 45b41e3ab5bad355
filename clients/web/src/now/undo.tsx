// The button that takes back the latest entry or sealed order, for whoever may.
import { FormRole } from "@muster/form_pb";
import type { ShownEntry } from "@muster/log_pb";
import { RewindButton } from "../corrections/rewind";
import { useOpenForm } from "../forms/form-dialog";
import { isOpen, useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";

const UNDO = { case: "undo", value: true } as const;

/** A sealed order is not in the log yet, so it goes by the form that takes orders back. */
function UndoDraft({ entry }: { entry: ShownEntry }) {
  const seat = entry.actor?.seat ?? "";
  const openForm = useOpenForm();
  const form = useForms(seat).data?.find(({ role }) => role === FormRole.TAKE_BACK_ORDERS);
  const which = form?.fields[0];
  if (!form || !which || !isOpen(form) || form.verb === entry.verb) return null;
  const values = { [which.key]: String(which.max) };
  return (
    <button type="button" onClick={() => openForm({ form, seat, values })}>
      Take back
    </button>
  );
}

function UndoEntry({ entry }: { entry: ShownEntry }) {
  const { api, campaign, about, referee, view, head } = useCampaign();
  const isLatest = entry.number === view.entry && entry.parent > 0n;
  const isOwn = entry.actor?.member === about.caller?.id;
  // Whether a player may is the server's to say, so it is tried without being written.
  const allowed = useQuery(
    async (signal) => {
      if (referee || !isLatest || !isOwn) return undefined;
      await api.corrections.rewind({ campaign, target: UNDO, validateOnly: true }, { signal });
      return entry.number;
    },
    [entry.number, isLatest, head],
  ).data;
  return isLatest && (referee || allowed === entry.number) ? (
    <RewindButton label="Undo this" target={UNDO} />
  ) : null;
}

export function UndoButton({ entry }: { entry: ShownEntry }) {
  if (useCampaign().about.closed) return null;
  return entry.draft ? <UndoDraft entry={entry} /> : <UndoEntry entry={entry} />;
}

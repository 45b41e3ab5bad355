// The buttons that report a game and arrange one.
import { FormRole } from "@muster/form_pb";
import { Icon } from "../art/icons";
import { FormButtons } from "../forms/form-buttons";
import { useOpenForm } from "../forms/form-dialog";
import { isOpen, useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";

export function GameActions({ onlyReport }: { onlyReport?: boolean }) {
  const { seat, referee, view, about } = useCampaign();
  const openForm = useOpenForm();
  const forms = useForms(seat).data ?? [];
  // A referee's form is open only once they have picked whom they report for.
  const report = forms.find(
    (form) => form.role === FormRole.REPORT_GAME && (isOpen(form) || (referee && !seat)),
  );
  const arranging = forms.filter((form) => form.role === FormRole.ARRANGE_GAME && isOpen(form));
  if (about.closed || view.ended || view.seats.length < 2) return null;
  return (
    <div class="game-actions">
      {report && (
        <button type="button" class="primary" onClick={() => openForm({ form: report, seat })}>
          <Icon name="battles" /> Report a game
        </button>
      )}
      {!onlyReport && <FormButtons forms={arranging} seat={seat} />}
    </div>
  );
}

// What the server says that an order would come to, from a dry run.
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { StoppedEarly } from "../ui/components";
import { type FormInput, orderOf } from "./offers";

/** A refusal is left to the form, which shows it beside its field. */
export function Forecast({ input }: { input: FormInput }) {
  const campaign = useCampaign();
  const order = orderOf(campaign, input);
  const tried = useQuery(
    (signal) =>
      campaign.api.play.submit(
        { campaign: campaign.campaign, validateOnly: true, submissions: [{ order }] },
        { signal },
      ),
    [JSON.stringify(order), campaign.view],
  );
  const words = tried.data?.entries.map(({ summary }) => summary).join(" ");
  return (
    <div class="forecast" role="status" aria-busy={tried.loading}>
      {words && (
        <p>
          <b>If you give it:</b> {words}
        </p>
      )}
      {tried.data?.stopped && <StoppedEarly />}
    </div>
  );
}

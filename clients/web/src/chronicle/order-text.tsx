// A past order in words, under the title of its form.
import type { ShownOrder } from "@muster/log_pb";
import { useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { orderText, titled } from "../ui/text";

export function OrderText({ order }: { order: Pick<ShownOrder, "verb" | "arguments"> }) {
  const form = useForms(useCampaign().seat).data?.find(({ verb }) => verb === order.verb);
  return <>{orderText(form?.title ?? titled(order.verb), order.arguments)}</>;
}

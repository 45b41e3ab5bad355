// A past order in words, under the title of its form.
import { useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { orderText, titled } from "../ui/text";

interface Order {
  verb: string;
  arguments: { key: string; value: string }[];
}

export function OrderText({ order }: { order: Order }) {
  const form = useForms(useCampaign().seat).data?.find(({ verb }) => verb === order.verb);
  return <>{orderText(form?.title ?? titled(order.verb), order.arguments)}</>;
}

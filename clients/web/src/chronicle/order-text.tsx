// A past order in words, under the title of its form.
import { useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { titled } from "../ui/text";
import { fieldWords } from "./order-words";

interface Order {
  verb: string;
  arguments: { key: string; value: string }[];
}

export function OrderText({ order }: { order: Order }) {
  const { seat, view } = useCampaign();
  const form = useForms(seat).data?.find(({ verb }) => verb === order.verb);
  const fields = fieldWords(view, form?.fields ?? [], order.arguments);
  return <>{[form?.title ?? titled(order.verb), fields].filter(Boolean).join(": ")}</>;
}

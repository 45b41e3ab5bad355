// A complaint, a comment or a ruling.
import type { Remark } from "@muster/dispute_pb";
import { Attachments } from "../chronicle/attachments";
import { useCampaign } from "../shell/campaign";
import { actorName, moment } from "../ui/text";

export function RemarkView({ remark, as }: { remark: Remark | undefined; as: string }) {
  const { seats } = useCampaign().view;
  if (!remark) return null;
  return (
    <div class="remark">
      <p class="entry-head">
        <b>{as}</b>
        <span>{actorName(seats, remark.actor)}</span>
        <span>{moment(remark.time)}</span>
      </p>
      <blockquote>{remark.text}</blockquote>
      <Attachments entry={remark.entry} sender={remark.actor} files={remark.attachments} />
    </div>
  );
}

// The service for webhooks and reminders. Neither is in the log, so neither goes through the outbox.
import { createClient } from "@connectrpc/connect";
import { useMemo } from "preact/hooks";
import { NotificationService } from "@muster/notification_service_pb";
import { useCampaign } from "../shell/campaign";

export function useNewsApi() {
  const { transport } = useCampaign().api;
  return useMemo(
    () => ({ notifications: createClient(NotificationService, transport) }),
    [transport],
  );
}

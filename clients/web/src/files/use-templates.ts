// The open campaign's templates, filled from its settings as they stand.
import type { Template } from "@muster/file_service_pb";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";

export function useTemplates(wanted: (template: Template) => boolean): Template[] | undefined {
  const { api, campaign, head } = useCampaign();
  return useQuery(
    (signal) => api.files.getTemplates({ campaign }, { signal }),
    [api, campaign, head],
  ).data?.templates.filter(wanted);
}

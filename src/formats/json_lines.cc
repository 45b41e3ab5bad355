#include "base/status.h"
#include "formats/exports.h"
#include "json/json.h"

namespace muster {

absl::Status WriteJsonLines(const VisibleLog& visible_log, ByteSink sink) {
  for (int64_t number = 1; number <= visible_log.head; ++number) {
    const JsonValue entry = MessageToJson(visible_log.entry(number), {.blank_unspecified = true});
    RETURN_IF_ERROR(sink(JsonText(entry) + "\n"));
  }
  return absl::OkStatus();
}

}  // namespace muster

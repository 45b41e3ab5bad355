#include "server/telemetry/logging.h"

#include <grpc/support/log.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

#include "absl/strings/str_cat.h"
#include "json/json.h"

namespace muster::server {
namespace {

// It is never destroyed, since gRPC's threads may log while the program ends.
spdlog::logger& Logger() {
  static spdlog::logger& logger = *[] {
    auto* made = new spdlog::logger("musterd", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                      spdlog::pattern_time_type::utc);
    return made;
  }();
  return logger;
}

spdlog::level::level_enum SpdlogLevel(Level level) {
  constexpr spdlog::level::level_enum kLevels[] = {spdlog::level::debug, spdlog::level::info,
                                                   spdlog::level::warn, spdlog::level::err};
  return kLevels[static_cast<int>(level)];
}

}  // namespace

LogField::LogField(const char* key, absl::string_view text)
    : key(key), json(JsonText(boost::json::string_view(text.data(), text.size()))) {}

void StartLog(Level least) {
  Logger().set_level(SpdlogLevel(least));
  gpr_set_log_function([](gpr_log_func_args* line) {
    LogEvent(Level::kWarning, "grpc", {{"message", line->message}});
  });
}

bool IsLogged(Level level) { return Logger().should_log(SpdlogLevel(level)); }

void LogEvent(Level level, const char* event, std::initializer_list<LogField> fields) {
  if (!IsLogged(level)) return;
  std::string members = absl::StrCat(R"("event":")", event, "\"");
  for (const LogField& field : fields) {
    absl::StrAppend(&members, ",\"", field.key, "\":", field.json);
  }
  Logger().log(SpdlogLevel(level), spdlog::string_view_t(members));
}

}  // namespace muster::server

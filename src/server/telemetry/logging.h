// The server's log: a JSON object on each line of standard error.
//
// No value may be a token, or any part of a request, a reply or an entry.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>

#include "absl/strings/string_view.h"

namespace muster::server {

enum class Level { kDebug, kInfo, kWarning, kError };

struct LogField {
  LogField(const char* key, absl::string_view text);
  LogField(const char* key, std::integral auto number) : key(key), json(std::to_string(number)) {}

  const char* key;
  std::string json;
};

// Leaves out all that is below `least`, and takes in gRPC's own messages.
void StartLog(Level least);
bool IsLogged(Level level);

// `event` is a word that programs can match: "backup_sent". Any thread may call it.
void LogEvent(Level level, const char* event, std::initializer_list<LogField> fields = {});

}  // namespace muster::server

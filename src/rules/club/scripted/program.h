// The scripts of a club's settings. None is compiled or run until it is needed.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "muster/club/v1/settings.pb.h"
#include "muster/v1/settings.pb.h"
#include "rules/lua/script.h"

namespace muster::rules::club {

namespace pb = ::muster::club::v1;

// Any thread may use it. It must not outlive the settings.
class Program {
 public:
  explicit Program(const pb::Settings& settings);

  // `field` is the very string in the settings, and is not empty.
  const lua::Script& ScriptOf(const std::string& field) const { return *by_field_.at(&field); }
  // Null if there are none.
  const lua::Script* functions() const { return functions_; }
  bool empty() const { return scripts_.empty(); }

  // Refuses the first script that does not compile, or that reads a name which is nowhere given or
  // defined.
  absl::Status Check(const std::vector<std::string>& given) const;
  // A failure as a fault of the settings, and as one in play, which names the file's line.
  absl::Status AsFault(const lua::Failure& failure) const;
  std::string Where(const lua::Failure& failure, const v1::Settings& campaign) const;

  // Every way that an action's chance can be rolled. See DiceFormula::EveryTotal.
  const std::vector<int64_t>& TotalsOf(const pb::Chance& chance) const;

 private:
  // A path with its rows by id, and by number.
  struct Paths {
    std::string named;
    std::string numbered;
  };

  void AddScripts(const google::protobuf::Message& message, const Paths& paths);

  std::deque<lua::Script> scripts_;
  absl::flat_hash_map<const std::string*, const lua::Script*> by_field_;
  absl::flat_hash_map<const lua::Script*, std::string> numbered_paths_;
  const lua::Script* functions_ = nullptr;

  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<int64_t>> totals_;  // By formula.
};

// An id as Lua spells it: `war_chest`.
std::string LuaName(const std::string& id);
// Whether a script or a sentence has that name as a word of its own.
bool Mentions(const std::string& text, const std::string& name);

}  // namespace muster::rules::club

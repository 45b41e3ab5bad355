// One Lua state with its limits. Only this folder uses it.
#pragma once

#include <array>
#include <lua.hpp>
#include <memory_resource>
#include <optional>
#include <set>
#include <string>

#include "rules/lua/script.h"

namespace muster::rules::lua {

class Interpreter {
 public:
  explicit Interpreter(int64_t& steps, int64_t most = kMostStepsInAll);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  static Interpreter& Of(lua_State* state);
  lua_State* state() const { return state_; }

  // Calls `body` under the limits, and catches what it raises. `script` is blamed for a failure
  // that has no line.
  Outcome Protect(const Script& script, lua_CFunction body);

  // The rest are for use inside `body`, and may raise a failure.

  // Pushes the script as a function, whose globals are the table at `environment`.
  void Load(const Script& script, int environment);
  [[noreturn]] void Fail(const std::string& message);
  void Charge(int64_t steps);

  void Push(const Value& value);
  Value Read(int index, int depth = 0);
  const Object& ObjectAt(int index) const;

  // Turns what the host throws into the end of the script.
  template <typename Action>
  auto CallHost(const Action& action) {
    try {
      return action();
    } catch (const Error& error) {
      Fail(error.what());
    } catch (const Stop&) {
      outcome_.stopped = true;
      Fail("");
    }
  }

  const Script* script = nullptr;
  const Script* functions = nullptr;
  Host* host = nullptr;
  bool is_defining_functions = false;

 private:
  static void* Allocate(void* self, void* block, size_t old_size, size_t size);
  static void Watch(lua_State* state, lua_Debug* event);
  static int NoteError(lua_State* state);
  void NoteLine();
  Value ReadTable(int index, int depth);

  int64_t& steps_;
  const int64_t first_step_;
  const int64_t most_steps_;
  size_t bytes_ = 0;
  std::string too_large_;  // Why memory was refused.
  Failure place_;          // The latest line that is known to have run.
  Outcome outcome_;
  std::set<Object> objects_;  // A script holds pointers to these, so that equal ones are the same.

  // Most scripts fit in the first block. The state is never closed, since it holds only memory.
  std::array<std::byte, size_t{16} << 10> first_block_;
  std::pmr::monotonic_buffer_resource memory_{first_block_.data(), first_block_.size()};
  lua_State* state_ = nullptr;
};

// The length of a list. Where it has gaps, Lua's own answer depends on when the table last grew,
// and so on the seed of its hashes. This one depends only on what the table holds.
lua_Integer LengthOf(lua_State* state, int index);

// Takes the `chunk:3: ` from the front of one of Lua's messages, and gives its line, or else 0.
int StripLine(std::string& message);

// Pushes the function or table of the allow-list that has this name, if there is one.
bool PushLibrary(lua_State* state, const std::string& name);
std::vector<std::string> LibraryNames();
// Whether it is one of Lua's own globals that is not on the allow-list.
bool IsWithheld(const std::string& name);

}  // namespace muster::rules::lua

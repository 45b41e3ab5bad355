// The values that pass between a script and its host.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace muster::rules::lua {

// Something of the host's. A script can compare it and read its members, and do nothing else.
struct Object {
  int type = 0;
  std::string id;

  auto operator<=>(const Object&) const = default;
};

struct Value;
using List = std::vector<Value>;                            // An empty table is one of these.
using Record = std::vector<std::pair<std::string, Value>>;  // By key.

// A number is always whole. The default is `nil`.
struct Value : std::variant<std::monostate, bool, int64_t, std::string, Object, List, Record> {
  using variant::variant;

  // Null unless it is one.
  template <typename Type>
  const Type* As() const {
    return std::get_if<Type>(this);
  }
  bool is_nil() const { return As<std::monostate>() != nullptr; }
  // As Lua tests it.
  bool is_true() const { return !is_nil() && (As<bool>() == nullptr || *As<bool>()); }
};

// The host throws this to make a script fail. It never leaves `Run`.
struct Error : std::runtime_error {
  using runtime_error::runtime_error;
};

// And this to end it early, with no failure.
struct Stop {};

}  // namespace muster::rules::lua

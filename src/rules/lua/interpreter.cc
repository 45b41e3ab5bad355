#include "rules/lua/interpreter.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "rules/lua/limits.h"
#include "text/english.h"

namespace muster::rules::lua {
namespace {

constexpr int kStepsBetweenChecks = 100;

std::atomic<int64_t> interpreters_made = 0;

}  // namespace

int64_t InterpretersMade() { return interpreters_made; }

Interpreter::Interpreter(int64_t& steps, int64_t most)
    : steps_(steps), first_step_(steps), most_steps_(most) {
  interpreters_made.fetch_add(1, std::memory_order_relaxed);
  state_ = lua_newstate(Allocate, this);
  lua_gc(state_, LUA_GCSTOP);
}

Interpreter& Interpreter::Of(lua_State* state) {
  void* self = nullptr;
  lua_getallocf(state, &self);
  return *static_cast<Interpreter*>(self);
}

// For a new block, Lua gives the type of its object as `old_size`.
void* Interpreter::Allocate(void* self, void* block, size_t old_size, size_t size) {
  constexpr size_t kTextHeader = 25;
  auto& interpreter = *static_cast<Interpreter*>(self);
  if (size == 0) return nullptr;
  if (block != nullptr && size <= old_size) return block;

  if (block == nullptr && old_size == LUA_TSTRING && size > kLongestText + kTextHeader) {
    interpreter.too_large_ =
        absl::StrCat("a text is longer than ", Grouped(kLongestText), " bytes");
  } else if (size > kLargestBlock) {
    interpreter.too_large_ = "a table or a text is too large";
  } else if (interpreter.bytes_ + size > kMostBytes) {
    interpreter.too_large_ =
        "the script uses more than " + InBinaryUnits(kMostBytes) + " of memory";
  } else {
    interpreter.bytes_ += size;
    void* fresh = interpreter.memory_.allocate(size);
    return block == nullptr ? fresh : std::memcpy(fresh, block, old_size);
  }
  if (block == nullptr) interpreter.NoteLine();  // The stack may be in the middle of a move.
  return nullptr;
}

// One step could copy any number of arguments, so a function may not take `...`.
void Interpreter::Watch(lua_State* state, lua_Debug* event) {
  Interpreter& interpreter = Of(state);
  if (event->event == LUA_HOOKCOUNT) {
    interpreter.NoteLine();
    return interpreter.Charge(kStepsBetweenChecks);
  }
  if (lua_Debug deepest; lua_getstack(state, kDeepestCall, &deepest) != 0)
    interpreter.Fail(absl::StrCat("functions call each other more than ", kDeepestCall, " deep"));
  lua_getinfo(state, "Su", event);
  if (event->isvararg != 0 && event->linedefined > 0)
    interpreter.Fail("a function cannot take `...`");
}

void Interpreter::NoteLine() {
  lua_Debug frame;
  for (int level = 0; lua_getstack(state_, level, &frame) != 0; ++level) {
    lua_getinfo(state_, "Sl", &frame);
    if (frame.currentline <= 0) continue;
    const bool is_shared = functions != nullptr && functions->name() == frame.source + 1;
    place_ = {is_shared ? functions : script, frame.currentline};
    return;
  }
}

int Interpreter::NoteError(lua_State* state) {
  Interpreter& interpreter = Of(state);
  if (interpreter.outcome_.failure) return 0;
  std::string message =
      lua_type(state, 1) == LUA_TSTRING ? lua_tostring(state, 1) : "the script gave an error";
  StripLine(message);
  absl::StrReplaceAll({{"light userdata", "player or thing"}, {"userdata", "player or thing"}},
                      &message);
  interpreter.NoteLine();
  interpreter.outcome_.failure = {interpreter.place_.script, interpreter.place_.line, message};
  return 0;
}

lua_Integer LengthOf(lua_State* state, int index) {
  const auto has = [&](lua_Integer item) {
    const bool is_there = lua_rawgeti(state, index, item) != LUA_TNIL;
    lua_pop(state, 1);
    return is_there;
  };
  lua_Integer present = 0;
  lua_Integer absent = 1;
  while (absent <= kMostStepsInAll && has(absent)) present = std::exchange(absent, 2 * absent);
  while (absent - present > 1)
    (has(std::midpoint(present, absent)) ? present : absent) = std::midpoint(present, absent);
  return present;
}

int StripLine(std::string& message) {
  const size_t colon = message.find(':');
  const size_t end = message.find(": ");
  int line = 0;
  if (colon >= end || end == std::string::npos || message.find(' ') < colon ||
      !absl::SimpleAtoi(message.substr(colon + 1, end - colon - 1), &line))
    return 0;
  message.erase(0, end + 2);
  return line;
}

Outcome Interpreter::Protect(const Script& blamed, lua_CFunction body) {
  script = &blamed;
  place_ = {script};
  lua_sethook(state_, Watch, LUA_MASKCOUNT | LUA_MASKCALL, kStepsBetweenChecks);
  lua_pushcfunction(state_, NoteError);
  lua_pushcfunction(state_, body);
  lua_pushlightuserdata(state_, &outcome_.value);
  if (lua_pcall(state_, 1, 0, 1) != LUA_OK && !outcome_.failure)
    outcome_.failure = {place_.script, place_.line,
                        too_large_.empty() ? "the script cannot go on" : too_large_};
  if (outcome_.stopped) outcome_.failure.reset();
  return std::move(outcome_);
}

void Interpreter::Load(const Script& loaded, int environment) {
  if (loaded.fault()) {
    outcome_.failure = loaded.fault();
    Fail("");
  }
  const std::string& code = loaded.bytecode();
  Charge(kStepsBetweenChecks + std::ssize(code) / 16);
  if (luaL_loadbufferx(state_, code.data(), code.size(), "", "b") != LUA_OK) Fail(too_large_);
  lua_pushvalue(state_, environment);
  lua_setupvalue(state_, -2, 1);
}

void Interpreter::Fail(const std::string& message) {
  NoteLine();
  if (!outcome_.failure) outcome_.failure = {place_.script, place_.line, message};
  lua_pushnil(state_);
  lua_error(state_);
  std::abort();  // It has thrown.
}

void Interpreter::Charge(int64_t steps) {
  steps_ += std::clamp<int64_t>(steps, 0, kMostSteps + 1);
  if (steps_ - first_step_ > kMostSteps)
    Fail(absl::StrCat("the script takes more than ", Grouped(kMostSteps), " steps"));
  if (steps_ > most_steps_)
    Fail(absl::StrCat("the scripts take more than ", Grouped(most_steps_), " steps together"));
}

void Interpreter::Push(const Value& value) {
  Charge(1);
  luaL_checkstack(state_, 2, nullptr);
  if (const auto* flag = value.As<bool>()) {
    lua_pushboolean(state_, static_cast<int>(*flag));
  } else if (const auto* number = value.As<int64_t>()) {
    lua_pushinteger(state_, *number);
  } else if (const auto* text = value.As<std::string>()) {
    lua_pushlstring(state_, text->data(), text->size());
  } else if (const auto* object = value.As<Object>()) {
    lua_pushlightuserdata(state_, const_cast<Object*>(&*objects_.insert(*object).first));
  } else if (const auto* list = value.As<List>()) {
    lua_createtable(state_, static_cast<int>(list->size()), 0);
    for (lua_Integer index = 0; const Value& item : *list) {
      Push(item);
      lua_rawseti(state_, -2, ++index);
    }
  } else if (const auto* record = value.As<Record>()) {
    lua_createtable(state_, 0, static_cast<int>(record->size()));
    for (const auto& [key, item] : *record) {
      Push(item);
      lua_setfield(state_, -2, key.c_str());
    }
  } else {
    lua_pushnil(state_);
  }
}

const Object& Interpreter::ObjectAt(int index) const {
  return *static_cast<const Object*>(lua_touserdata(state_, index));
}

Value Interpreter::Read(int index, int depth) {
  Charge(1);
  switch (lua_type(state_, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
      return {};
    case LUA_TBOOLEAN:
      return lua_toboolean(state_, index) != 0;
    case LUA_TNUMBER: {
      int is_whole = 0;
      const int64_t number = lua_tointegerx(state_, index, &is_whole);
      if (is_whole == 0) Fail("Muster takes only whole numbers, so divide with //");
      return number;
    }
    case LUA_TSTRING:
      Charge(static_cast<int64_t>(lua_rawlen(state_, index)) / 16);
      return std::string(lua_tostring(state_, index));
    case LUA_TLIGHTUSERDATA:
      return ObjectAt(index);
    case LUA_TTABLE:
      return ReadTable(lua_absindex(state_, index), depth + 1);
    default:
      Fail("a function is no value: call it, with () after its name");
  }
}

// The keys are sorted before any item is read, so that the first fault is always the same one.
Value Interpreter::ReadTable(int index, int depth) {
  if (depth > kDeepestTable) Fail("tables are inside each other too deeply");
  luaL_checkstack(state_, 3, nullptr);
  std::vector<std::string> keys;
  size_t items = 0;
  for (lua_pushnil(state_); lua_next(state_, index) != 0; lua_pop(state_, 1), ++items) {
    if (lua_type(state_, -2) == LUA_TSTRING) keys.emplace_back(lua_tostring(state_, -2));
  }
  Charge(static_cast<int64_t>(items));
  if (items != (keys.empty() ? static_cast<size_t>(LengthOf(state_, index)) : keys.size()))
    Fail("a table must be a list with no gaps, or have only names as its keys");
  std::ranges::sort(keys);

  List list;
  Record record;
  for (size_t item = 0; item < items; ++item, lua_pop(state_, 1)) {
    if (keys.empty()) {
      lua_rawgeti(state_, index, static_cast<lua_Integer>(item) + 1);
      list.push_back(Read(-1, depth));
    } else {
      lua_getfield(state_, index, keys[item].c_str());
      record.emplace_back(keys[item], Read(-1, depth));
    }
  }
  return keys.empty() ? Value(std::move(list)) : Value(std::move(record));
}

}  // namespace muster::rules::lua

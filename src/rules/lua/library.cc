// The allow-list of Lua's own functions, and a few for lists.
//
// One is Lua's own only if it does the same every time, and its work is bounded or charged for.
// Lua's `pairs`, `table.sort` and `tostring` depend on addresses or the clock, so they are
// replaced.

#include <algorithm>
#include <bit>
#include <list>
#include <map>
#include <numeric>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "rules/lua/interpreter.h"
#include "rules/lua/limits.h"
#include "text/english.h"

namespace muster::rules::lua {
namespace {

// `name` is like `math.abs`. It is taken from an interpreter that runs nothing.
lua_CFunction Original(const std::string& name) {
  int64_t steps = 0;
  const Interpreter interpreter(steps);
  lua_State* state = interpreter.state();
  lua_pushcfunction(state, name.starts_with("math.")     ? luaopen_math
                           : name.starts_with("string.") ? luaopen_string
                           : name.starts_with("table.")  ? luaopen_table
                                                         : luaopen_base);
  lua_call(state, 0, 1);
  lua_getfield(state, -1, name.substr(name.find('.') + 1).c_str());
  return lua_tocfunction(state, -1);
}

// The length of the list that is the first argument, having charged for so many steps an item. A
// few scattered keys can make it vast.
lua_Integer ChargeForList(lua_State* state, int64_t steps_each) {
  luaL_checktype(state, 1, LUA_TTABLE);
  const lua_Integer length = LengthOf(state, 1);
  Interpreter::Of(state).Charge(length * steps_each);
  return length;
}

void CopyItem(lua_State* state, lua_Integer from, lua_Integer to) {
  lua_rawgeti(state, 1, from);
  lua_rawseti(state, 1, to);
}

int Insert(lua_State* state) {
  luaL_checkany(state, 2);
  const bool has_place = lua_gettop(state) > 2;
  const lua_Integer end = ChargeForList(state, has_place ? 1 : 0) + 1;
  const lua_Integer place = has_place ? luaL_checkinteger(state, 2) : end;
  luaL_argcheck(state, place >= 1 && place <= end, 2, "the list has no such place");
  for (lua_Integer item = end; item > place; --item) CopyItem(state, item - 1, item);
  lua_rawseti(state, 1, place);
  return 0;
}

int Remove(lua_State* state) {
  const lua_Integer length = ChargeForList(state, lua_isnoneornil(state, 2) ? 0 : 1);
  const lua_Integer place = luaL_optinteger(state, 2, length);
  if (place < 1 || place > length) {
    lua_pushnil(state);
    return 1;
  }
  lua_rawgeti(state, 1, place);
  for (lua_Integer item = place; item <= length; ++item) CopyItem(state, item + 1, item);
  return 1;
}

int Concat(lua_State* state) {
  static const lua_CFunction original = Original("table.concat");
  const lua_Integer length = ChargeForList(state, 2);
  const lua_Integer first = luaL_optinteger(state, 3, 1);
  const lua_Integer last = luaL_optinteger(state, 4, length);
  luaL_argcheck(state, first >= 1 && last <= length, 3, "the list has no such items");
  lua_settop(state, 3);
  lua_pushinteger(state, last);
  return original(state);
}

int Repeat(lua_State* state) {
  static const lua_CFunction original = Original("string.rep");
  const lua_Integer times = luaL_checkinteger(state, 2);
  if (times > static_cast<lua_Integer>(kLongestText))
    Interpreter::Of(state).Fail("string.rep repeats at most " + Count(kLongestText, "time"));
  Interpreter::Of(state).Charge(times);
  return original(state);
}

int ToString(lua_State* state) {
  Interpreter& interpreter = Interpreter::Of(state);
  luaL_checkany(state, 1);
  if (lua_islightuserdata(state, 1)) {
    interpreter.Push(
        interpreter.CallHost([&] { return interpreter.host->NameOf(interpreter.ObjectAt(1)); }));
  } else if (lua_istable(state, 1) || lua_isfunction(state, 1)) {
    lua_pushstring(state, luaL_typename(state, 1));
  } else {
    luaL_tolstring(state, 1, nullptr);
  }
  return 1;
}

int Type(lua_State* state) {
  Interpreter& interpreter = Interpreter::Of(state);
  luaL_checkany(state, 1);
  interpreter.Push(lua_islightuserdata(state, 1) ? interpreter.host->TypeOf(interpreter.ObjectAt(1))
                                                 : luaL_typename(state, 1));
  return 1;
}

// Flags come first, then numbers, texts and objects.
using SortKey = std::tuple<int, long double, std::string>;

SortKey SortKeyAt(lua_State* state, int index) {
  Interpreter& interpreter = Interpreter::Of(state);
  switch (lua_type(state, index)) {
    case LUA_TBOOLEAN:
      return {0, lua_toboolean(state, index), ""};
    case LUA_TNUMBER:
      if (lua_isinteger(state, index) != 0) return {1, lua_tointeger(state, index), ""};
      return {1, lua_tonumber(state, index), ""};
    case LUA_TSTRING:
      return {2, 0, lua_tostring(state, index)};
    case LUA_TLIGHTUSERDATA:
      return {3, interpreter.ObjectAt(index).type, interpreter.ObjectAt(index).id};
    default:
      interpreter.Fail("only flags, numbers, texts, players and things can be put in order");
  }
}

// Pushes a copy of the list at `index`, in order. `before` compares two items by their numbers.
// A merge sort is stable, and is safe even if `before` contradicts itself.
template <typename Before>
void PushInOrder(lua_State* state, int index, lua_Integer length, const Before& before) {
  // How many comparisons it takes would depend on the order in which `pairs` met the keys.
  const auto passes = static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(length)));
  Interpreter::Of(state).Charge(length * passes);
  std::list<lua_Integer> order(length);
  std::iota(order.begin(), order.end(), 1);
  order.sort(before);
  lua_createtable(state, static_cast<int>(length), 0);
  for (lua_Integer next = 0; const lua_Integer item : order) {
    lua_rawgeti(state, index, item);
    lua_rawseti(state, -2, ++next);
  }
}

// Pushes what the function that is the second argument gives for an item. Without one, the item.
void PushResultFor(lua_State* state, lua_Integer item) {
  const bool has_function = !lua_isnil(state, 2);
  if (has_function) lua_pushvalue(state, 2);
  lua_rawgeti(state, 1, item);
  if (has_function) lua_call(state, 1, 1);
}

int Sorted(lua_State* state) {
  const lua_Integer length = ChargeForList(state, 4);
  lua_settop(state, 2);
  std::vector<SortKey> keys;
  for (lua_Integer item = 1; item <= length; ++item, lua_pop(state, 1)) {
    PushResultFor(state, item);
    keys.push_back(SortKeyAt(state, -1));
  }
  PushInOrder(state, 1, length,
              [&](lua_Integer a, lua_Integer b) { return keys[a - 1] < keys[b - 1]; });
  return 1;
}

int Sort(lua_State* state) {
  const lua_Integer length = ChargeForList(state, 1);
  if (lua_isnoneornil(state, 2)) {
    Sorted(state);
  } else {
    PushInOrder(state, 1, length, [&](lua_Integer a, lua_Integer b) {
      lua_pushvalue(state, 2);
      lua_rawgeti(state, 1, a);
      lua_rawgeti(state, 1, b);
      lua_call(state, 2, 1);
      const bool before = lua_toboolean(state, -1) != 0;
      lua_pop(state, 1);
      return before;
    });
  }
  for (lua_Integer item = 1; item <= length; ++item) {
    lua_rawgeti(state, -1, item);
    lua_rawseti(state, 1, item);
  }
  return 0;
}

int Filter(lua_State* state) {
  const lua_Integer length = ChargeForList(state, 2);
  luaL_checktype(state, 2, LUA_TFUNCTION);
  lua_settop(state, 2);
  lua_newtable(state);
  for (lua_Integer item = 1, kept = 0; item <= length; ++item, lua_pop(state, 1)) {
    PushResultFor(state, item);
    if (lua_toboolean(state, -1) == 0) continue;
    lua_rawgeti(state, 1, item);
    lua_rawseti(state, 3, ++kept);
  }
  return 1;
}

int Sum(lua_State* state) {
  const lua_Integer length = ChargeForList(state, 2);
  lua_settop(state, 2);
  lua_pushinteger(state, 0);
  for (lua_Integer item = 1; item <= length; ++item) {
    PushResultFor(state, item);
    lua_arith(state, LUA_OPADD);
  }
  return 1;
}

int Contains(lua_State* state) {
  const lua_Integer length = ChargeForList(state, 1);
  lua_settop(state, 2);
  bool found = false;
  for (lua_Integer item = 1; item <= length && !found; ++item, lua_pop(state, 1)) {
    lua_rawgeti(state, 1, item);
    found = lua_rawequal(state, 2, -1) != 0;
  }
  lua_pushboolean(state, static_cast<int>(found));
  return 1;
}

// Its upvalues are the table, its keys in order, and how many of those have been given.
int NextPair(lua_State* state) {
  lua_Integer given = lua_tointeger(state, lua_upvalueindex(3));
  while (lua_rawgeti(state, lua_upvalueindex(2), ++given) != LUA_TNIL) {
    lua_pushvalue(state, -1);
    if (lua_rawget(state, lua_upvalueindex(1)) != LUA_TNIL) break;
    lua_pop(state, 2);  // The loop has removed it.
  }
  lua_pushinteger(state, given);
  lua_replace(state, lua_upvalueindex(3));
  return lua_isnil(state, -1) ? 1 : 2;
}

int Pairs(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 1);
  lua_pushcfunction(state, Sorted);
  lua_newtable(state);
  lua_Integer keys = 0;
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_rawseti(state, 3, ++keys))
    lua_copy(state, -2, -1);
  lua_call(state, 1, 1);
  lua_pushinteger(state, 0);
  lua_pushcclosure(state, NextPair, 3);
  return 1;
}

const std::map<std::string, lua_CFunction>& Allowed() {
  static const auto* const allowed = [] {
    auto* functions = new std::map<std::string, lua_CFunction>{{"contains", Contains},
                                                               {"filter", Filter},
                                                               {"pairs", Pairs},
                                                               {"sorted", Sorted},
                                                               {"sum", Sum},
                                                               {"tostring", ToString},
                                                               {"type", Type},
                                                               {"string.rep", Repeat},
                                                               {"table.concat", Concat},
                                                               {"table.insert", Insert},
                                                               {"table.remove", Remove},
                                                               {"table.sort", Sort}};
    for (const char* name :
         {"assert", "error", "ipairs", "tonumber", "math.abs", "math.ceil", "math.floor",
          "math.max", "math.min", "string.len", "string.lower", "string.sub", "string.upper"})
      functions->emplace(name, Original(name));
    return functions;
  }();
  return *allowed;
}

// Its upvalue is the name of the library that lacks the key.
int FailAsWithheld(lua_State* state) {
  Interpreter::Of(state).Fail(absl::StrCat("a rules file cannot use Lua's `",
                                           lua_tostring(state, lua_upvalueindex(1)),
                                           luaL_checkstring(state, 2), "`"));
}

}  // namespace

bool PushLibrary(lua_State* state, const std::string& name) {
  if (const auto function = Allowed().find(name); function != Allowed().end()) {
    lua_pushcfunction(state, function->second);
    return true;
  }
  if (name != "math" && name != "string" && name != "table") return false;
  const std::string prefix = name + ".";
  lua_newtable(state);
  for (const auto& [full_name, function] : Allowed()) {
    if (!full_name.starts_with(prefix)) continue;
    lua_pushcfunction(state, function);
    lua_setfield(state, -2, full_name.c_str() + prefix.size());
  }
  lua_newtable(state);
  lua_pushstring(state, prefix.c_str());
  lua_pushcclosure(state, FailAsWithheld, 1);
  lua_setfield(state, -2, "__index");
  lua_setmetatable(state, -2);
  return true;
}

std::vector<std::string> LibraryNames() {
  std::vector<std::string> names;
  for (const auto& [name, function] : Allowed()) names.push_back(name.substr(0, name.find('.')));
  return names;
}

bool IsWithheld(const std::string& name) {
  const std::vector<absl::string_view> names = absl::StrSplit(
      "_G _VERSION collectgarbage coroutine debug dofile getmetatable io load loadfile next os "
      "package "
      "pcall print rawequal rawget rawlen rawset require select setmetatable utf8 warn xpcall",
      ' ');
  return std::ranges::count(names, name) > 0;
}

}  // namespace muster::rules::lua

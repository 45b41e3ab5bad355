// Compiling a script, and finding what its names mean.

#include "rules/lua/script.h"

#include <algorithm>
#include <ranges>
#include <regex>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "rules/lua/interpreter.h"
#include "rules/lua/source.h"
#include "text/names.h"

namespace muster::rules::lua {
namespace {

// Where the registry keeps the table of the shared functions' globals, once they have been run.
constexpr char kSharedGlobals[] = "functions";

// An escape could put a zero byte in a text, and Lua compares such texts very slowly.
bool HasByteEscape(const Token& token) {
  const std::string& text = token.text;
  for (size_t at = text.find('\\'); at < text.size() - 1 && text.front() != '[';
       at = text.find('\\', at + 2)) {
    const char next = text[at + 1];
    if (absl::ascii_isdigit(next) || next == 'x' || next == 'u') return true;
  }
  return false;
}

// Lua finds a missing `end` at the foot of the script, and says what it would have closed.
Failure Explained(Failure fault, const std::vector<Token>& tokens) {
  static const std::regex unclosed(
      R"('(.+)' expected \(to close '(.+)' at line (\d+)\) near <eof>)");
  static const std::regex other_line(R"( at line \d+)");
  if (std::smatch match; std::regex_match(fault.message, match, unclosed))
    return {fault.script, std::stoi(match[3]),
            absl::StrCat("this `", match.str(2), "` has no `", match.str(1), "`")};
  fault.message = SlipOn(tokens, fault.line, fault.message)
                      .value_or(std::regex_replace(fault.message, other_line, ""));
  return fault;
}

// `#` cannot be given another meaning for plain tables. So `#list` is compiled as `true^list`,
// which binds in the same way, and which calls TakeLength.
std::string WithOwnLength(std::string text, const std::vector<Token>& tokens) {
  for (const Token& token : std::views::reverse(tokens)) {
    if (token.text == "#") text.replace(token.offset, 1, " true^");
  }
  return text;
}

int TakeLength(lua_State* state) {
  if (lua_type(state, 2) == LUA_TSTRING) {
    lua_len(state, 2);
  } else if (lua_istable(state, 2)) {
    lua_pushinteger(state, LengthOf(state, 2));
  } else {
    Interpreter::Of(state).Fail(lua_isnil(state, 2) ? "`#` needs a list or a text, and got nil"
                                                    : "`#` needs a list or a text");
  }
  return 1;
}

// Gives its bytecode.
Outcome CompileText(const Script& script, const std::string& text) {
  int64_t steps = 0;
  const Interpreter interpreter(steps);
  lua_State* state = interpreter.state();
  const int status =
      luaL_loadbufferx(state, text.data(), text.size(), ("=" + script.name()).c_str(), "t");
  if (status != LUA_OK) {
    std::string message = status == LUA_ERRMEM ? "it has a text or a table that is too large"
                                               : lua_tostring(state, -1);
    const int line = std::max(StripLine(message), 1);
    return {.failure = Failure{&script, line, message}};
  }
  std::string code;
  const auto append = [](lua_State*, const void* bytes, size_t size, void* to) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  lua_dump(state, append, &code, /*strip=*/0);
  return {.value = std::move(code)};
}

std::string NoSuchName(const std::string& name, std::vector<std::string> names) {
  if (IsWithheld(name)) return absl::StrCat("a rules file cannot use Lua's `", name, "`");
  std::ranges::move(LibraryNames(), std::back_inserter(names));
  const std::optional<std::string> near = NearMiss(name, names);
  return absl::StrCat("there is nothing called `", name, "`",
                      near ? " (did you mean `" + *near + "`?)" : "");
}

std::string KeyAt(lua_State* state, int index) {
  if (lua_type(state, index) != LUA_TSTRING)
    Interpreter::Of(state).Fail("a member is named by a text");
  return lua_tostring(state, index);
}

Host& HostOf(Interpreter& interpreter) {
  if (interpreter.is_defining_functions)
    interpreter.Fail("`functions` cannot look at the campaign outside a function");
  return *interpreter.host;
}

int CallFunction(lua_State* state) {
  constexpr int kStepsToCall = 10;
  Interpreter& interpreter = Interpreter::Of(state);
  const std::string name = lua_tostring(state, lua_upvalueindex(1));
  List arguments;
  for (int index = 1; index <= lua_gettop(state); ++index)
    arguments.push_back(interpreter.Read(index));
  interpreter.Charge(kStepsToCall);
  Host& host = HostOf(interpreter);
  interpreter.Push(interpreter.CallHost([&] { return host.Call(name, arguments); }));
  return 1;
}

int ReadMember(lua_State* state) {
  constexpr int kStepsToRead = 4;
  Interpreter& interpreter = Interpreter::Of(state);
  const std::string key = KeyAt(state, 2);
  interpreter.Charge(kStepsToRead);
  interpreter.Push(
      interpreter.CallHost([&] { return interpreter.host->Member(interpreter.ObjectAt(1), key); }));
  return 1;
}

int WriteMember(lua_State* state) {
  Interpreter::Of(state).Fail("a member cannot be assigned to: use set, add, gain or the like");
}

// The rest serve the metamethods of a table of globals, which get the table and then the name.

// Keeps the function in the table, so that it is looked up once.
bool PushFunction(lua_State* state, const std::string& name) {
  if (Interpreter::Of(state).host->HasFunction(name)) {
    lua_pushvalue(state, 2);
    lua_pushcclosure(state, CallFunction, 1);
  } else if (!PushLibrary(state, name)) {
    return false;
  }
  lua_pushvalue(state, 2);
  lua_pushvalue(state, -2);
  lua_rawset(state, 1);
  return true;
}

bool PushGlobal(lua_State* state, const std::string& name) {
  Interpreter& interpreter = Interpreter::Of(state);
  if (PushFunction(state, name)) return true;
  if (interpreter.is_defining_functions) return false;
  const std::optional<Value> value =
      interpreter.CallHost([&] { return interpreter.host->Global(name); });
  if (value) interpreter.Push(*value);
  return value.has_value();
}

[[noreturn]] void FailAsUnknown(lua_State* state, const std::string& name) {
  Interpreter& interpreter = Interpreter::Of(state);
  const std::vector<std::string> names = interpreter.host->Names();
  if (std::ranges::count(names, name) == 0) interpreter.Fail(NoSuchName(name, names));
  HostOf(interpreter);
  interpreter.Fail(absl::StrCat("`functions` cannot read `", name, "`: pass it to the function"));
}

int ReadSharedGlobal(lua_State* state) {
  const std::string name = KeyAt(state, 2);
  if (PushGlobal(state, name)) return 1;
  FailAsUnknown(state, name);
}

// A script finds Muster's own names first, so it would never see such a definition.
int DefineSharedGlobal(lua_State* state) {
  Interpreter& interpreter = Interpreter::Of(state);
  const std::string name = KeyAt(state, 2);
  if (interpreter.is_defining_functions && std::ranges::count(interpreter.host->Names(), name) +
                                                   std::ranges::count(LibraryNames(), name) >
                                               0)
    interpreter.Fail(absl::StrCat("`", name, "` already means something else"));
  lua_rawset(state, 1);
  return 0;
}

// Gives the index of the new table.
int PushGlobals(lua_State* state, lua_CFunction read, lua_CFunction define) {
  lua_createtable(state, 0, 8);
  lua_createtable(state, 0, 2);
  lua_pushcfunction(state, read);
  lua_setfield(state, -2, "__index");
  if (define != nullptr) {
    lua_pushcfunction(state, define);
    lua_setfield(state, -2, "__newindex");
  }
  lua_setmetatable(state, -2);
  return lua_gettop(state);
}

// `checked` also looks for names that are taken, which need be done only once.
void PushSharedGlobals(lua_State* state, bool checked) {
  Interpreter& interpreter = Interpreter::Of(state);
  if (lua_getfield(state, LUA_REGISTRYINDEX, kSharedGlobals) == LUA_TTABLE) return;
  interpreter.Load(*interpreter.functions,
                   PushGlobals(state, ReadSharedGlobal, checked ? DefineSharedGlobal : nullptr));
  interpreter.is_defining_functions = true;
  lua_call(state, 0, 0);
  interpreter.is_defining_functions = false;
  lua_pushvalue(state, -1);
  lua_setfield(state, LUA_REGISTRYINDEX, kSharedGlobals);
}

int ReadGlobal(lua_State* state) {
  Interpreter& interpreter = Interpreter::Of(state);
  const std::string name = KeyAt(state, 2);
  if (const auto local = interpreter.CallHost([&] { return interpreter.host->Local(name); })) {
    interpreter.Push(*local);
    return 1;
  }
  if (PushGlobal(state, name)) return 1;
  if (interpreter.functions != nullptr) {
    PushSharedGlobals(state, /*checked=*/false);
    lua_pushvalue(state, 2);
    if (lua_rawget(state, -2) != LUA_TNIL) return 1;
  }
  FailAsUnknown(state, name);
}

void DefineLength(lua_State* state) {
  lua_pushboolean(state, 1);
  lua_createtable(state, 0, 1);
  lua_pushcfunction(state, TakeLength);
  lua_setfield(state, -2, "__pow");
  lua_setmetatable(state, -2);
}

// Its argument is where to put the script's value.
int RunScript(lua_State* state) {
  Interpreter& interpreter = Interpreter::Of(state);
  auto& result = *static_cast<Value*>(lua_touserdata(state, 1));
  lua_createtable(state, 0, 2);
  lua_pushcfunction(state, ReadMember);
  lua_setfield(state, -2, "__index");
  lua_pushcfunction(state, WriteMember);
  lua_setfield(state, -2, "__newindex");
  lua_setmetatable(state, 1);  // Every light userdata has the same one.
  DefineLength(state);

  interpreter.Load(*interpreter.script, PushGlobals(state, ReadGlobal, nullptr));
  lua_call(state, 0, 1);
  result = interpreter.Read(-1);
  return 0;
}

}  // namespace

void Script::Compile() const {
  const std::vector<Token> tokens = TokensOf(text_);
  if (const auto escape = std::ranges::find_if(tokens, HasByteEscape); escape != tokens.end()) {
    fault_ = {this, escape->line, "write the character itself, and not its number"};
    return;
  }
  std::string start = form_ == Form::kExpression ? "return " : "";
  Outcome compiled = CompileText(*this, start + text_);
  if (compiled.failure && !start.empty() && absl::StrContains(text_, "return")) {
    start.clear();
    compiled = CompileText(*this, text_);
  }
  if (!compiled.failure) compiled = CompileText(*this, start + WithOwnLength(text_, tokens));
  if (compiled.failure) fault_ = Explained(*compiled.failure, tokens);
  if (!fault_) bytecode_ = *compiled.value.As<std::string>();
}

const std::optional<Failure>& Script::fault() const {
  std::call_once(compiled_, &Script::Compile, this);
  return fault_;
}

const std::string& Script::bytecode() const {
  std::call_once(compiled_, &Script::Compile, this);
  return bytecode_;
}

Outcome Run(const Script& script, const Script* functions, Host& host, int64_t& steps,
            int64_t most) {
  // Most costs and bounds are plain numbers.
  if (int32_t number = 0; absl::SimpleAtoi(script.text(), &number) && !script.fault())
    return {int64_t{number}};
  Interpreter interpreter(steps, most);
  interpreter.functions = functions;
  interpreter.host = &host;
  return interpreter.Protect(script, RunScript);
}

std::optional<Failure> CheckNames(const std::vector<const Script*>& scripts,
                                  const std::vector<std::string>& given) {
  std::set<std::string> known(given.begin(), given.end());
  std::ranges::move(LibraryNames(), std::inserter(known, known.end()));
  known.insert("_ENV");
  for (const Script* script : scripts) AddDefinedNames(TokensOf(script->text()), known);
  for (const Script* script : scripts) {
    const std::vector<Token> tokens = TokensOf(script->text());
    if (const Token* name = FindUnknownName(tokens, known))
      return Failure{script, name->line, NoSuchName(name->text, {known.begin(), known.end()})};
  }
  return std::nullopt;
}

std::optional<Failure> CheckFunctions(const Script& functions, Host& host) {
  int64_t steps = 0;
  Interpreter interpreter(steps);
  interpreter.functions = &functions;
  interpreter.host = &host;
  const auto define = [](lua_State* state) {
    DefineLength(state);
    PushSharedGlobals(state, /*checked=*/true);
    return 0;
  };
  return interpreter.Protect(functions, define).failure;
}

}  // namespace muster::rules::lua

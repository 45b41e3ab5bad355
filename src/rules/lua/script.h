// Running Lua so that it can do no harm, and does the same every time.
//
// Each run has a new interpreter, with only the functions of library.cc and those of its host.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "rules/lua/limits.h"
#include "rules/lua/value.h"

namespace muster::rules::lua {

class Script;

struct Failure {
  const Script* script = nullptr;  // The one that has the line.
  int line = 1;
  std::string message;
};

// Source text, which is compiled when it is first needed. Any thread may use it.
class Script {
 public:
  // An expression may also be statements that end in `return`.
  enum class Form { kExpression, kStatements };

  Script(std::string name, std::string text, Form form)
      : name_(std::move(name)), text_(std::move(text)), form_(form) {}

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }

  // Why it does not compile, if it does not.
  const std::optional<Failure>& fault() const;
  const std::string& bytecode() const;

 private:
  void Compile() const;

  const std::string name_;
  const std::string text_;
  const Form form_;
  mutable std::once_flag compiled_;
  mutable std::string bytecode_;
  mutable std::optional<Failure> fault_;
};

// What a script can see and do. Its methods may throw Error or Stop.
class Host {
 public:
  virtual ~Host() = default;

  // Each gives nothing if it has no such name. The shared functions do not see a local.
  virtual std::optional<Value> Local(const std::string& name) = 0;
  virtual std::optional<Value> Global(const std::string& name) = 0;
  virtual Value Member(const Object& object, const std::string& key) = 0;

  virtual bool HasFunction(const std::string& name) const = 0;
  virtual Value Call(const std::string& function, const List& arguments) = 0;

  // For `tostring` and `type`.
  virtual std::string NameOf(const Object& object) = 0;
  virtual std::string TypeOf(const Object& object) const = 0;
  // Every name above, to suggest in place of one that is misspelt.
  virtual std::vector<std::string> Names() const = 0;
};

struct Outcome {
  Value value;
  std::optional<Failure> failure;
  bool stopped = false;
};

// `functions` may be null. It defines names for `script`, and is run when one is first needed.
// `steps` counts those of the whole request, up to `most`, and the host adds its own work to it.
Outcome Run(const Script& script, const Script* functions, Host& host, int64_t& steps,
            int64_t most = kMostStepsInAll);

// Finds a name that is not `given`, and that none of `scripts` defines, even on a line that no game
// has reached.
std::optional<Failure> CheckNames(const std::vector<const Script*>& scripts,
                                  const std::vector<std::string>& given);

// Runs only `functions`, which can call nothing of the host's as they are being defined.
std::optional<Failure> CheckFunctions(const Script& functions, Host& host);

// How many interpreters this process has made.
int64_t InterpretersMade();

}  // namespace muster::rules::lua

// For a rule system in which a seat can be knocked out while the others play on.
#pragma once

#include <string>

namespace muster::rules {

class Elimination {
 public:
  virtual ~Elimination() = default;

  // A seat that has yet to be set up is neither.
  virtual bool IsInPlay(const std::string& seat) const = 0;
  virtual bool IsOut(const std::string& seat) const = 0;

  // The reason of a refusal that is about a seat that is out: `COUNTRY_OUT`.
  virtual const char* out_reason() const = 0;
};

}  // namespace muster::rules

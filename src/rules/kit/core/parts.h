#pragma once

#include <memory>
#include <vector>

#include "rules/kit/core/rule_system.h"

namespace muster::rules {

// The parts of one game, and their verbs. A value type.
class Parts {
 public:
  // The host comes first.
  explicit Parts(std::vector<std::unique_ptr<Part>> parts);
  Parts(const Parts& other);
  Parts& operator=(const Parts&) = delete;

  const std::vector<std::unique_ptr<Part>>& all() const { return parts_; }
  const RuleSystem& system() const { return static_cast<const RuleSystem&>(*parts_.front()); }
  const std::vector<const Module*>& modules() const { return modules_; }

  // The part that is a `T`, or null.
  template <typename T>
  const T* Find() const {
    for (const auto& part : parts_) {
      if (const auto* found = dynamic_cast<const T*>(part.get())) return found;
    }
    return nullptr;
  }

  const std::vector<Verb>& verbs() const { return *verbs_; }
  absl::StatusOr<const Verb*> FindVerb(const v1::Order& order) const;
  // `command` is a member of a `Command` oneof.
  absl::StatusOr<const Verb*> FindVerb(const google::protobuf::Message& command) const;

  // Null if it is no part's.
  const Part* OwnerOf(const google::protobuf::Any& event) const;
  absl::Status Apply(const google::protobuf::Any& event, int turn);
  absl::Status Configure(const v1::Settings& settings);

 private:
  void ListModules();

  std::vector<std::unique_ptr<Part>> parts_;
  std::vector<const Module*> modules_;
  std::shared_ptr<const std::vector<Verb>> verbs_;
};

}  // namespace muster::rules

// The parts of one game, their hooks and their verbs.
#pragma once

#include <memory>
#include <type_traits>
#include <typeinfo>
#include <vector>

#include "muster/rulebook.h"
#include "rules/kit/core/part.h"

namespace muster::rules {

// A value type.
class Parts {
 public:
  // The rule system comes first.
  Parts(std::vector<std::unique_ptr<Part>> parts, const Rulebook& rulebook);
  Parts(const Parts& other);
  Parts& operator=(const Parts&) = delete;

  const std::vector<std::unique_ptr<Part>>& all() const { return parts_; }
  const Part& system() const { return *parts_.front(); }
  const Hooks& hooks() const { return hooks_; }
  const Rulebook& rulebook() const { return rulebook_; }

  // The part of type `T`, or null.
  template <typename T>
    requires std::is_final_v<T>
  const T* Find() const {
    for (const std::unique_ptr<Part>& owned : parts_) {
      if (const Part& part = *owned; typeid(part) == typeid(T)) return static_cast<const T*>(&part);
    }
    return nullptr;
  }

  const std::vector<Verb>& verbs() const;
  absl::StatusOr<const Verb*> FindVerb(const v1::Order& order) const;
  // `command` is a member of a `Command` oneof.
  absl::StatusOr<const Verb*> FindVerb(const google::protobuf::Message& command) const;

  // Null if it is no part's.
  const Part* OwnerOf(const google::protobuf::Message& event) const;
  absl::Status Apply(const google::protobuf::Message& event, int turn);
  // Takes in any parts of `other` that it lacks, and keeps its own where they are.
  void TakeNewPartsOf(Parts& other);
  absl::Status Configure(const v1::Settings& settings);
  void Load(StateReader& in);
  // Gives the part of the same type the state of `other`.
  void TakeStateOf(const Part& other);

 private:
  // What every copy has in common.
  struct Tables;

  void MakeTables();

  Part* FindOwner(const google::protobuf::Descriptor* event_type) const;
  const Rulebook& rulebook_;
  std::vector<std::unique_ptr<Part>> parts_;
  Hooks hooks_;
  std::shared_ptr<const Tables> tables_;
  std::shared_ptr<const Tables> former_tables_;  // They hold the verb that is changing them.
};

}  // namespace muster::rules

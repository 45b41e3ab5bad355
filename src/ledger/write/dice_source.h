// Where a command's dice come from, and the rules that keep a roll or a secret from being learnt
// for free.
#pragma once

#include <map>
#include <vector>

#include "absl/status/statusor.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// Whether a status from a DiceSource is no refusal, but marks where a preview must stop. Its detail
// has the next roll if the caller may see it.
inline bool IsStop(const absl::Status& status) { return absl::IsCancelled(status); }

// The typed dice of the commands that an amendment decides again, by what they were rolled for.
class TypedDice {
 public:
  // `rolls` are those of `entry`, with their subjects.
  void Add(int64_t entry, const google::protobuf::RepeatedPtrField<v1::Roll>& rolls);
  // Those of `entry`, or of any entry if there is none.
  std::optional<IndexedRoll> Find(const std::string& subject, std::optional<int64_t> entry) const;

 private:
  std::multimap<std::string, IndexedRoll> by_subject_;
};

// A value type, so that a trial can be made with a copy. The transaction must outlive it.
class DiceSource {
 public:
  enum class Use {
    kLastCommand,     // Of a batch, or the only one.
    kEarlierCommand,  // A refusal of a later one could tell how its dice fell.
    kCorrection,      // Earlier rolls are kept, and only new ones are typed or drawn.
  };

  // The server's dice.
  DiceSource(const Transaction& transaction, Use use) : transaction_(&transaction), use_(use) {}
  // Real dice, if the settings let the caller type them.
  static absl::StatusOr<DiceSource> Typed(const Transaction& transaction, Use use,
                                          const google::protobuf::RepeatedField<int32_t>& faces);

  // For an amendment. `typed` must outlive it.
  void KeepWithSubjects(const TypedDice& typed) { kept_ = &typed; }
  // For an amendment: the next command stands in for entry `replaced`, or is new if that is 0.
  // Unless `faces` is empty, its rolls take those, in place of any that they had.
  absl::Status BeginCommand(int64_t replaced,
                            const google::protobuf::RepeatedField<int32_t>& faces);
  // Refuses those of its faces that no roll has taken.
  absl::Status EndCommand() const { return own_.CheckEmpty(); }

  // Gives `roll` its faces and their source. `actor` is giving the command.
  // `earlier` is what the history finds for its label.
  absl::Status Roll(const v1::Actor& actor, const Purpose& purpose,
                    std::optional<IndexedRoll> earlier, v1::Roll& roll);
  absl::Status Reveal();
  // Refuses typed dice that no roll has taken.
  absl::Status CheckEmpty() const { return faces_.CheckEmpty(); }

  // Whether it has rolled or revealed something that the caller could not know. A refusal might now
  // give that away.
  bool has_revealed() const { return has_revealed_; }

 private:
  struct Faces {
    std::vector<int> all;
    size_t taken = 0;

    bool empty() const { return taken == all.size(); }
    absl::Status CheckEmpty() const;
  };

  std::optional<IndexedRoll> EarlierFor(const Purpose& purpose, const v1::Roll& roll) const;
  absl::Status TakeTyped(const v1::Actor& actor, const std::optional<IndexedRoll>& earlier,
                         Faces& faces, v1::Roll& roll) const;
  absl::Status CheckLast(absl::string_view action) const;

  const Transaction* transaction_;
  Use use_;
  bool typed_ = false;
  Faces faces_;
  const TypedDice* kept_ = nullptr;
  int64_t replaced_ = 0;
  Faces own_;  // Of the command in hand.
  bool has_revealed_ = false;
};

}  // namespace muster::ledger

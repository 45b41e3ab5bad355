#include "ledger/read/summary.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

// Up to this many are quicker to read than to look up.
constexpr int kMostRollsToldSingly = 6;

// The subjects come in the order of their first rolls.
class Tallies {
 public:
  void Add(const Tally& tally) {
    if (!counts_.contains(tally.subject)) subjects_.push_back(tally.subject);
    ++counts_[tally.subject][tally.outcome];
  }

  void AppendTo(std::vector<std::string>& sentences) const {
    for (const std::string& subject : subjects_) {
      std::vector<std::string> outcomes;
      for (const auto& [outcome, count] : counts_.at(subject))
        outcomes.push_back(absl::StrCat(Grouped(count), " ", outcome));
      sentences.push_back(absl::StrCat(subject, ": ", Listed(outcomes), "."));
    }
  }

 private:
  std::vector<std::string> subjects_;
  std::map<std::string, std::map<std::string, int>> counts_;
};

bool IsTallied(const Description* description) { return !description->tally.subject.empty(); }

}  // namespace

void Summarise(std::span<const Description* const> descriptions, v1::ShownEntry& entry) {
  const bool adds_up = std::ranges::count_if(descriptions, IsTallied) > kMostRollsToldSingly;
  std::vector<std::string> sentences;
  Tallies tallies;
  for (int i = 0; i < entry.events_size(); ++i) {
    if (adds_up && IsTallied(descriptions[i])) {
      entry.mutable_events(i)->set_detail(true);
      tallies.Add(descriptions[i]->tally);
    } else if (!descriptions[i]->sentence.empty()) {
      sentences.push_back(descriptions[i]->sentence);
    }
  }
  tallies.AppendTo(sentences);
  entry.set_summary(absl::StrJoin(sentences, " "));
}

}  // namespace muster::ledger

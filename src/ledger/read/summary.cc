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
// Up to this many are taken in at a glance, and read best in the order in which they happened.
constexpr int kMostSentencesInOrder = 4;

// One for each subject, in the order of their first events.
class Tallies {
 public:
  void Add(const Tally& tally) {
    const auto [at, is_new] = index_.try_emplace({tally.subject, tally.step_of}, totals_.size());
    if (is_new) totals_.emplace_back();
    Total& total = totals_[at->second];
    total.last = &tally;
    ++total.counts[tally.outcome];
  }

  void AppendTo(std::vector<std::string>& sentences) const {
    for (const Total& total : totals_) sentences.push_back(total.InWords());
  }

 private:
  struct Total {
    std::string InWords() const {
      if (!last->step_of.empty()) return absl::StrCat(last->subject, " ", last->outcome, ".");
      std::vector<std::string> outcomes;
      outcomes.reserve(counts.size());
      for (const auto& [outcome, count] : counts)
        outcomes.push_back(absl::StrCat(Grouped(count), " ", outcome));
      return absl::StrCat(last->subject, ": ", Listed(outcomes), ".");
    }

    const Tally* last = nullptr;
    std::map<std::string, int> counts;  // By outcome.
  };

  std::vector<Total> totals_;
  std::map<std::pair<std::string, std::string>, size_t> index_;
};

bool IsTold(const Description* description) { return !description->sentence.empty(); }
bool IsTallied(const Description* description) { return !description->tally.subject.empty(); }

}  // namespace

void Summarise(std::span<const Description* const> descriptions, v1::ShownEntry& entry) {
  const bool adds_up = std::ranges::count_if(descriptions, IsTallied) > kMostRollsToldSingly;
  const bool is_long = std::ranges::count_if(descriptions, IsTold) > kMostSentencesInOrder;
  std::vector<std::string> sentences;
  std::vector<std::string> rest;
  Tallies tallies;
  for (int i = 0; i < entry.events_size(); ++i) {
    const Description& description = *descriptions[i];
    if (adds_up && IsTallied(&description)) {
      entry.mutable_events(i)->set_detail(true);
      tallies.Add(description.tally);
    } else if (IsTold(&description)) {
      const bool leads = is_long && description.leads;
      entry.mutable_events(i)->set_leads(leads);
      (leads ? sentences : rest).push_back(description.sentence);
    }
  }
  sentences.insert(sentences.end(), rest.begin(), rest.end());
  tallies.AppendTo(sentences);
  entry.set_summary(absl::StrJoin(sentences, " "));
}

}  // namespace muster::ledger

#include "server/notifications/correction_news.h"

#include <algorithm>
#include <set>

#include "base/status.h"
#include "formats/news_text.h"
#include "server/services/bulletin_reader.h"

namespace muster::server {
namespace {

using ShownEntries = std::vector<v1::ShownEntry>;

absl::StatusOr<ShownEntries> PlayBetween(const Session& spectator, int64_t after, int64_t through) {
  constexpr int64_t kMostCompared = 1'000;
  if (through <= after) return ShownEntries();
  v1::ListEntriesRequest request;
  request.set_after(after);
  request.set_through(std::min(through, after + kMostCompared));
  request.set_with_void(true);
  ASSIGN_OR_RETURN(ShownEntries entries, PublicEntries(spectator, request));
  std::erase_if(entries, [](const v1::ShownEntry& entry) { return entry.has_record(); });
  return entries;
}

// The last entry that a rewind leaves as it was.
absl::StatusOr<int64_t> LastLeftAlone(const Session& spectator, const v1::Rewound& rewound) {
  if (rewound.amendment() == 0) return std::min(rewound.from(), rewound.to());
  v1::GetEntryRequest request;
  request.set_number(rewound.amendment());
  ASSIGN_OR_RETURN(const v1::GetEntryResponse undone, spectator.GetEntry(request));
  return undone.entry().record().amended().to();
}

// The entries of an amendment's own write.
absl::StatusOr<ShownEntries> DecidedAgain(const Session& spectator, int64_t amendment) {
  ASSIGN_OR_RETURN(const v1::GetHeadResponse head, spectator.GetHead({}));
  ASSIGN_OR_RETURN(ShownEntries later, PlayBetween(spectator, amendment, head.head().number()));
  const auto is_new = [](const v1::ShownEntry& entry) {
    return !entry.hidden() && entry.replaces() == 0 && !entry.inserted();
  };
  later.erase(std::ranges::find_if(later, is_new), later.end());
  return later;
}

void AddThoseThatDiffer(const char* lead, const ShownEntries& these, const ShownEntries& others,
                        std::vector<std::string>& sentences) {
  constexpr int kMostTold = 3;
  std::multiset<std::string> unchanged;
  for (const v1::ShownEntry& other : others) unchanged.insert(NewsText(other));
  int told = 0;
  for (const v1::ShownEntry& entry : these) {
    const std::string text = NewsText(entry);
    if (!unchanged.extract(text).empty() || text.empty() || told == kMostTold) continue;
    if (told > 0 && !HasRole(entry, v1::EVENT_ROLE_RESULT)) continue;
    sentences.push_back(lead + text);
    ++told;
  }
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ChangesMadeBy(const Session& spectator,
                                                       const v1::ShownEntry& correction) {
  const v1::Record& record = correction.record();
  std::vector<std::string> sentences;
  if (!record.has_amended() && !record.has_rewound()) return sentences;
  ASSIGN_OR_RETURN(const int64_t kept, record.has_amended()
                                           ? record.amended().to()
                                           : LastLeftAlone(spectator, record.rewound()));
  ASSIGN_OR_RETURN(ShownEntries fallen, PlayBetween(spectator, kept, correction.number()));
  std::erase_if(fallen, [&](const v1::ShownEntry& entry) {
    return entry.voided().entry() != correction.number();
  });
  ASSIGN_OR_RETURN(ShownEntries standing,
                   record.has_amended() ? DecidedAgain(spectator, correction.number())
                                        : PlayBetween(spectator, kept, record.rewound().to()));
  std::erase_if(standing, [](const v1::ShownEntry& entry) { return entry.has_voided(); });
  AddThoseThatDiffer("No longer stands: ", fallen, standing, sentences);
  AddThoseThatDiffer("Now stands: ", standing, fallen, sentences);
  return sentences;
}

}  // namespace muster::server

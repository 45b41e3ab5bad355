#include "formats/maps/terrain_matching.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <optional>

#include "absl/strings/strip.h"
#include "muster/refusal.h"
#include "text/english.h"
#include "text/proto_names.h"

namespace muster {
namespace {

// "mountains" and "swamp2" give "mountain" and "swamp".
std::string StemOf(const std::string& word) {
  return std::string(
      absl::StripSuffix(word.substr(0, word.find_last_not_of("0123456789") + 1), "s"));
}

struct Guess {
  std::vector<std::string> names;  // That a campaign may have for it, the likeliest first.
  std::optional<int> layer;
};

Guess GuessAt(const std::string& word) {
  static const toml::table known = toml::parse(
#include "embedded/terrain_words.inc"
  );
  Guess guess;
  for (const std::string& part :
       {word, word.substr(word.rfind('-') + 1), word.substr(0, word.find('-'))}) {
    const std::string stem = StemOf(part);
    guess.names.push_back(stem);
    for (const toml::node& kind : *known["kinds"].as_array()) {
      const auto has_stem = [&](const toml::node& one) {
        return StemOf(one.ref<std::string>()) == stem;
      };
      if (std::ranges::none_of(*kind.at_path("words").as_array(), has_stem)) continue;
      for (const toml::node& name : *kind.at_path("terrains").as_array())
        guess.names.push_back(StemOf(name.ref<std::string>()));
      if (!guess.layer) guess.layer = kind.at_path("layer").value_or(1);
    }
  }
  return guess;
}

// What a word can be matched to.
struct Meaning {
  std::string id;
  bool is_site = false;     // It is built on a hex, and is not its terrain.
  bool has_ground = false;  // It stands on a second terrain.
  bool impassable = false;
};

class TerrainMatcher {
 public:
  TerrainMatcher(const RowList& hexes, const RowList& terrains, FileReport& report)
      : hexes_(hexes), report_(report) {
    for (const google::protobuf::Message* row : terrains.rows()) {
      meanings_.push_back({.id = FieldText(*row, "id"),
                           .has_ground = FieldText(*row, "has_ground") == "true",
                           .impassable = FieldText(*row, "impassable") == "true"});
    }
    const google::protobuf::FieldDescriptor* site = hexes.type().FindFieldByName("site");
    for (int i = 1; site != nullptr && i < site->enum_type()->value_count(); ++i)
      meanings_.push_back({.id = IdOf(*site->enum_type()->value(i)), .is_site = true});
  }

  // False if there are too many to ask about.
  bool MatchWords(const std::vector<MappedHex>& map, const FileAnswers& answers) {
    constexpr size_t kMostWords = 150;
    for (const MappedHex& hex : map) {
      for (const std::string& word : hex.words) ++words_[word].hexes;
    }
    if (words_.size() > kMostWords) {
      report_.Whole(Invalid("TOO_MANY", "a map has at most ", kMostWords, " words for terrain"));
      return false;
    }
    for (auto& [text, word] : words_) Match(text, answers, word);
    for (const MappedHex& hex : map) {
      const auto means = [&](const std::string& text) { return words_[text].meaning != nullptr; };
      if (std::ranges::any_of(hex.words, means)) continue;
      for (const std::string& text : hex.words) {
        Word& word = words_[text];
        if (!word.answered && word.needed_at == 0) word.needed_at = hex.line;
      }
    }
    Report();
    return true;
  }

  CsvTable Table(const std::vector<MappedHex>& map) const {
    std::vector<std::string> headings = {"id", "terrain"};
    for (const char* key : {"ground", "mine", "site", "name"}) {
      if (hexes_.Has(key)) headings.emplace_back(key);
    }
    // Whoever held a site of the old map holds nothing on this one.
    if (hexes_.Has("site")) headings.emplace_back("owner");
    std::vector<CsvRow> rows;
    for (const MappedHex& hex : map) {
      std::map<std::string, std::string> cells = CellsOf(hex);
      if (cells["terrain"].empty() && cells["site"].empty()) continue;
      CsvRow& row = rows.emplace_back(CsvRow{hex.line});
      for (const std::string& heading : headings) row.cells.push_back(cells[heading]);
    }
    const auto labelled = [](const MappedHex& hex) { return !hex.label.empty(); };
    if (!hexes_.Has("name") && std::ranges::any_of(map, labelled))
      report_.Note("these rules give hexes no names, so its labels are not read");
    return CsvTable::Of(headings, std::move(rows));
  }

 private:
  struct Word {
    int hexes = 0;
    const Meaning* meaning = nullptr;
    int layer = 1;
    bool guessed = false;
    bool answered = false;
    int needed_at = 0;  // The first line that has no terrain without it.
  };

  std::vector<Named> Choices() const {
    std::vector<Named> choices;
    choices.reserve(meanings_.size() + 1);
    for (const Meaning& meaning : meanings_) choices.push_back({meaning.id, Titled(meaning.id)});
    choices.push_back({kLeaveOut, "Leave it out"});
    return choices;
  }

  void Match(const std::string& text, const FileAnswers& answers, Word& word) const {
    const Guess guess = GuessAt(text);
    word.layer = guess.layer.value_or(1);
    for (const std::string& name : guess.names) {
      const auto found =
          std::ranges::find(meanings_, name, [](const Meaning& one) { return StemOf(one.id); });
      if (word.meaning == nullptr && found != meanings_.end()) word.meaning = &*found;
    }
    word.guessed = word.meaning != nullptr;
    const std::string answer = AnswerTo(v1::FILE_QUESTION_KIND_TERRAIN, text, answers);
    word.answered = !answer.empty();
    if (!word.answered) return;
    const absl::StatusOr<std::string> chosen = MatchName(answer, Choices(), "terrain");
    if (!chosen.ok()) return report_.Whole(chosen.status());
    const auto found = std::ranges::find(meanings_, *chosen, &Meaning::id);
    word.meaning = found == meanings_.end() ? nullptr : &*found;
  }

  void Report() const {
    std::vector<std::string> assumed;
    std::vector<std::string> left_out;
    const std::vector<Named> choices = Choices();
    // Those that could not be guessed come first, and stay there once they are answered.
    std::vector<std::pair<std::string, Word>> words(words_.begin(), words_.end());
    std::ranges::stable_sort(words, {}, [](const auto& word) { return word.second.guessed; });
    for (const auto& [text, word] : words) {
      std::string answer = word.meaning != nullptr ? word.meaning->id : kLeaveOut;
      if (word.needed_at > 0) {
        answer.clear();
        report_.AtLine(word.needed_at,
                       Invalid("UNANSWERED", "the campaign has no terrain like ", Quoted(text)));
      } else if (word.meaning == nullptr) {
        left_out.push_back(Quoted(text));
      } else if (!word.answered && StemOf(text) != StemOf(answer)) {
        assumed.push_back(absl::StrCat(Quoted(text), " as ", answer));
      }
      report_.Ask(
          {v1::FILE_QUESTION_KIND_TERRAIN, text,
           absl::StrCat("What is ", Quoted(text), ", in ", Count(word.hexes, "hex", "hexes"), "?"),
           choices, answer});
    }
    if (!assumed.empty()) report_.Note("it reads " + Listed(assumed));
    if (!left_out.empty()) report_.Note("it leaves out " + Listed(left_out));
  }

  std::map<std::string, std::string> CellsOf(const MappedHex& hex) const {
    std::map<std::string, std::string> cells = {{"id", hex.id}, {"name", hex.label}};
    std::vector<std::string> words = hex.words;
    std::ranges::stable_sort(words, {},
                             [&](const std::string& text) { return words_.at(text).layer; });
    const Meaning* ground = nullptr;
    for (const std::string& text : words) {
      const Meaning* meaning = words_.at(text).meaning;
      if (meaning == nullptr) continue;
      cells[meaning->is_site ? "site" : "terrain"] = meaning->id;
      cells["ground"] = meaning->has_ground && ground != nullptr ? ground->id : "";
      if (!meaning->has_ground && !meaning->impassable) ground = meaning;
    }
    return cells;
  }

  const RowList& hexes_;
  FileReport& report_;
  std::vector<Meaning> meanings_;
  std::map<std::string, Word> words_;
};

}  // namespace

CsvTable TableOfMap(const std::vector<MappedHex>& map, const RowList& hexes,
                    const RowList& terrains, const FileAnswers& answers, FileReport& report) {
  TerrainMatcher matcher(hexes, terrains, report);
  return matcher.Table(matcher.MatchWords(map, answers) ? map : std::vector<MappedHex>());
}

}  // namespace muster

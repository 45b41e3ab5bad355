#include "formats/rosters/battlescribe.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <pugixml.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "formats/tables/cells.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster {
namespace {

Refusal NotARoster() {
  return Invalid("BAD_FILE", "it holds no roster")
      .Try("exporting the list from BattleScribe, New Recruit or Old World Builder");
}

// It answers the same questions as a JsonNode.
struct XmlNode {
  pugi::xml_node node;

  std::string Attribute(const char* name) const { return node.attribute(name).value(); }
  // Before its version 2.02, BattleScribe kept a characteristic in an attribute.
  std::string Text() const { return node.attribute("value").as_string(node.child_value()); }
  std::vector<XmlNode> List(const char* name) const {
    std::vector<XmlNode> items;
    for (const pugi::xml_node item : node.child(name).children()) {
      if (item.type() == pugi::node_element) items.push_back({item});
    }
    return items;
  }
};

SelectionType TypeCalled(const std::string& name) {
  static const std::map<std::string, SelectionType> types = {{"unit", SelectionType::kUnit},
                                                             {"model", SelectionType::kModel},
                                                             {"mount", SelectionType::kMount},
                                                             {"crew", SelectionType::kCrew}};
  const auto found = types.find(absl::AsciiStrToLower(name));
  return found == types.end() ? SelectionType::kUpgrade : found->second;
}

template <typename Node>
class TreeReader {
 public:
  SelectionTree Read(const Node& roster) && {
    tree_.points = ReadPoints(roster);
    ReadForces(roster);
    return std::move(tree_);
  }

 private:
  void ReadForces(const Node& parent) {
    for (const Node& force : parent.List("forces")) {
      ReadSelections(force, tree_.selections);
      ReadForces(force);
    }
  }

  // It stops at one more than a tree may have.
  void ReadSelections(const Node& parent, std::vector<Selection>& into) {
    for (const Node& node : parent.List("selections")) {
      if (selections_++ > kMostSelections) return;
      into.push_back(ReadSelection(node));
    }
  }

  Selection ReadSelection(const Node& node) {
    Selection selection{.name = Term(Tidied(node.Attribute("name"))),
                        .own_name = Term(Tidied(node.Attribute("customName"))).text(),
                        .type = TypeCalled(node.Attribute("type")),
                        .group = Term(node.Attribute("group")),
                        .points = ReadPoints(node).value_or(0)};
    if (const std::string text = node.Attribute("number"); !text.empty()) {
      const int64_t number = WholeNumberIn(text).value_or(-1);
      if (number < 0 || number > kMostOfOneSelection) Fault("the number of ", node, text);
      selection.number = static_cast<int>(std::clamp<int64_t>(number, 0, kMostOfOneSelection));
    }
    for (const Node& category : node.List("categories")) {
      selection.categories.emplace_back(category.Attribute("name"));
      if (absl::AsciiStrToLower(category.Attribute("primary")) == "true") {
        selection.primary_category = selection.categories.back();
      }
    }
    for (const Node& rule : node.List("rules"))
      selection.rules.emplace_back(rule.Attribute("name"));
    for (const Node& profile : node.List("profiles"))
      selection.profiles.push_back(ReadProfile(profile));
    ReadSelections(node, selection.children);
    return selection;
  }

  static StatLine ReadProfile(const Node& node) {
    const std::string type = node.Attribute("typeName");
    StatLine line{.name = Term(node.Attribute("name")),
                  .type = Term(type.empty() ? node.Attribute("profileTypeName") : type)};
    for (const Node& stat : node.List("characteristics"))
      line.Take(Term(stat.Attribute("name")), stat.Text());
    return line;
  }

  // Other costs, such as casting dice, sit beside the points.
  std::optional<double> ReadPoints(const Node& node) {
    for (const Node& cost : node.List("costs")) {
      if (!GameWords().points.Has(Term(cost.Attribute("name")))) continue;
      const std::string text = cost.Attribute("value");
      double points = 0;
      if (absl::SimpleAtod(text, &points) && std::abs(points) <= limits::kPoints) return points;
      Fault("the points of ", node, text);
    }
    return std::nullopt;
  }

  void Fault(const char* what, const Node& node, const std::string& text) {
    tree_.faults.push_back(
        absl::StrCat(what, Quoted(node.Attribute("name")), " cannot be ", Quoted(text)));
  }

  SelectionTree tree_;
  int selections_ = 0;
};

struct DepthLimit : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override {
    within = CheckListDepth(depth());
    return within.ok();
  }
  absl::Status within;
};

}  // namespace

absl::StatusOr<SelectionTree> ReadBattleScribeXml(const std::string& text) {
  RETURN_IF_ERROR(CheckListNodes(std::ranges::count(text, '<'), "tags"));
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  for (const pugi::xml_node node : document.children()) {
    if (node.type() != pugi::node_doctype) continue;
    return Invalid("BAD_FILE",
                   "it has a DOCTYPE, which may define entities, and no roster has one");
  }
  if (DepthLimit limit; !document.traverse(limit)) return limit.within;
  if (!parsed) {
    const absl::string_view before = absl::string_view(text).substr(0, parsed.offset);
    return Invalid("BAD_FILE", "line ", std::ranges::count(before, '\n') + 1, ", column ",
                   before.size() - (before.rfind('\n') + 1) + 1,
                   ", is not valid XML: ", absl::AsciiStrToLower(parsed.description()));
  }
  if (!document.child("roster")) return NotARoster();
  return TreeReader<XmlNode>().Read({document.child("roster")});
}

absl::StatusOr<SelectionTree> ReadBattleScribeJson(const JsonNode& document) {
  if (!document.Has("roster")) return NotARoster();
  return TreeReader<JsonNode>().Read(document.Child("roster"));
}

}  // namespace muster

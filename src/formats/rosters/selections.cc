#include "formats/rosters/selections.h"

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "base/name_lookup.h"
#include "formats/tables/cells.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/json_util.h"
#include "json/size.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

// A selection within a selection is two levels, in either form.
constexpr int kDeepestRoster = 36;

Refusal TooDeep() {
  return Invalid("TOO_DEEP", "it is nested more than ", kDeepestRoster,
                 " deep, which no roster is");
}

// Each takes hundreds of bytes once it is read, however few it has in the file.
constexpr size_t kMostRosterNodes = 200'000;

Refusal TooManyNodes(const char* what) {
  return Invalid("TOO_LONG", "it has more than ", Grouped(kMostRosterNodes), " ", what,
                 ", which no roster has");
}

Refusal NotARoster() {
  return Invalid("BAD_FILE", "it holds no roster")
      .Try("exporting the list from BattleScribe or New Recruit as .ros, .rosz or JSON");
}

// The two forms of a node, which answer the same three questions.

struct XmlNode {
  pugi::xml_node node;

  std::string Attribute(const char* name) const { return node.attribute(name).value(); }
  std::string Text() const { return node.child_value(); }
  std::vector<XmlNode> List(const char* name) const {
    std::vector<XmlNode> items;
    for (const pugi::xml_node item : node.child(name).children()) {
      if (item.type() == pugi::node_element) items.push_back({item});
    }
    return items;
  }
};

struct JsonNode {
  const google::protobuf::Struct* object;

  const google::protobuf::Value& Member(const char* name) const {
    const auto found = object->fields().find(name);
    return found == object->fields().end() ? google::protobuf::Value::default_instance()
                                           : found->second;
  }
  std::string Attribute(const char* name) const {
    const google::protobuf::Value& value = Member(name);
    if (value.has_number_value()) return absl::StrFormat("%.12g", value.number_value());
    if (value.has_bool_value()) return value.bool_value() ? "true" : "false";
    return value.has_null_value() ? "null" : value.string_value();
  }
  std::string Text() const {
    return Attribute(object->fields().contains("$text") ? "$text" : "value");
  }
  std::vector<JsonNode> List(const char* name) const {
    std::vector<JsonNode> items;
    for (const google::protobuf::Value& item : Member(name).list_value().values()) {
      items.push_back({&item.struct_value()});
    }
    return items;
  }
};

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
      for (const Node& top : force.List("selections"))
        tree_.selections.push_back(ReadSelection(top));
      ReadForces(force);
    }
  }

  Selection ReadSelection(const Node& node) {
    Selection selection{.name = Tidied(node.Attribute("name")),
                        .type = absl::AsciiStrToLower(node.Attribute("type")),
                        .group = node.Attribute("group"),
                        .points = ReadPoints(node).value_or(0)};
    if (const std::string text = node.Attribute("number"); !text.empty()) {
      constexpr int kMostOfOne = 10'000;
      const int64_t number = WholeNumberIn(text).value_or(-1);
      if (number < 0 || number > kMostOfOne) Fault("the number of ", node, text);
      selection.number = static_cast<int>(std::clamp<int64_t>(number, 0, kMostOfOne));
    }
    for (const Node& category : node.List("categories")) {
      selection.categories.push_back(category.Attribute("name"));
      if (absl::AsciiStrToLower(category.Attribute("primary")) == "true") {
        selection.primary_category = selection.categories.back();
      }
    }
    for (const Node& rule : node.List("rules")) selection.rules.push_back(rule.Attribute("name"));
    for (const Node& profile : node.List("profiles")) {
      StatLine& line = selection.profiles.emplace_back();
      for (const Node& stat : profile.List("characteristics")) {
        line[NameKey(stat.Attribute("name"))] = stat.Text();
      }
    }
    for (const Node& child : node.List("selections"))
      selection.children.push_back(ReadSelection(child));
    return selection;
  }

  // Other costs, such as casting dice, sit beside the points.
  std::optional<double> ReadPoints(const Node& node) {
    for (const Node& cost : node.List("costs")) {
      const std::string name = NameKey(cost.Attribute("name"));
      if (name != "pts" && name != "points" && name != "pt") continue;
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
};

struct DepthLimit : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return depth() <= kDeepestRoster; }
};

}  // namespace

absl::StatusOr<SelectionTree> ParseRosterXml(const std::string& text) {
  const size_t tags = std::ranges::count(text, '<');
  if (tags > kMostRosterNodes) return TooManyNodes("tags");
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  for (const pugi::xml_node node : document.children()) {
    if (node.type() != pugi::node_doctype) continue;
    return Invalid("BAD_FILE",
                   "it has a DOCTYPE, which may define entities, and no roster has one");
  }
  if (DepthLimit limit; !document.traverse(limit)) return TooDeep();
  if (!parsed) {
    const absl::string_view before = absl::string_view(text).substr(0, parsed.offset);
    return Invalid("BAD_FILE", "line ", std::ranges::count(before, '\n') + 1, ", column ",
                   before.size() - (before.rfind('\n') + 1) + 1,
                   ", is not valid XML: ", absl::AsciiStrToLower(parsed.description()));
  }
  if (!document.child("roster")) return NotARoster();
  return TreeReader<XmlNode>().Read({document.child("roster")});
}

absl::StatusOr<SelectionTree> ParseRosterJson(const std::string& text) {
  const JsonSize size = MeasureJson(text);
  if (size.depth > kDeepestRoster) return TooDeep();
  if (size.values > kMostRosterNodes) return TooManyNodes("values");
  google::protobuf::Struct document;
  if (const auto parsed = google::protobuf::util::JsonStringToMessage(text, &document);
      !parsed.ok()) {
    return Invalid("BAD_FILE",
                   "it is not valid JSON: ", Quoted(Tidied(parsed.message().as_string())));
  }
  const google::protobuf::Value& roster = JsonNode{&document}.Member("roster");
  if (!roster.has_struct_value()) return NotARoster();
  return TreeReader<JsonNode>().Read({&roster.struct_value()});
}

}  // namespace muster

#include "rules/kit/verbs/help.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/descriptor.pb.h"

namespace muster::rules {
namespace {

using Comments = absl::flat_hash_map<std::string, std::string>;

// The rules' .proto files with their comments, which generated code leaves out.
constexpr char kRuleDescriptors[] =
#include "embedded/rule_descriptors.inc"
    ;

void ReadComments(const google::protobuf::FileDescriptorProto& file, Comments& comments) {
  for (const auto& location : file.source_code_info().location()) {
    // The path of a message is {4, index}, and that of its field {4, index, 2, index}.
    const auto& path = location.path();
    if (!location.has_leading_comments() || path.size() < 2 ||
        path[0] != google::protobuf::FileDescriptorProto::kMessageTypeFieldNumber) {
      continue;
    }
    const google::protobuf::DescriptorProto& message = file.message_type(path[1]);
    std::string name = absl::StrCat(file.package(), ".", message.name());
    if (path.size() == 4 && path[2] == google::protobuf::DescriptorProto::kFieldFieldNumber) {
      absl::StrAppend(&name, ".", message.field(path[3]).name());
    } else if (path.size() != 2) {
      continue;
    }
    comments[name] = absl::StrReplaceAll(absl::StripAsciiWhitespace(location.leading_comments()),
                                         {{"\n", ""}, {"`", ""}});
  }
}

Comments ReadAllComments() {
  google::protobuf::FileDescriptorSet files;
  files.ParseFromArray(kRuleDescriptors, sizeof(kRuleDescriptors) - 1);
  Comments comments;
  for (const auto& file : files.file()) ReadComments(file, comments);
  return comments;
}

}  // namespace

std::string HelpFor(const std::string& full_name) {
  static const auto* const comments = new Comments(ReadAllComments());
  const auto found = comments->find(full_name);
  return found == comments->end() ? "" : found->second;
}

}  // namespace muster::rules

#include "server/limits/request_size.h"

#include <google/protobuf/any.pb.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/wire_format_lite.h>

#include <bitset>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "json/size.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/v1/archive_service.pb.h"
#include "muster/v1/play_service.pb.h"
#include "server/limits/request_limits.h"
#include "text/english.h"
#include "text/unicode.h"

namespace muster::server {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::io::CodedInputStream;
using Wire = google::protobuf::internal::WireFormatLite;

bool IsFileContent(const FieldDescriptor& field) {
  return field.type() == FieldDescriptor::TYPE_BYTES &&
         (field.containing_type() == v1::File::descriptor() ||
          field.containing_type() == v1::ImportRequest::descriptor());
}

bool IsArgument(const FieldDescriptor& field) {
  return field.message_type() == v1::Argument::descriptor();
}

bool HasFieldThat(bool (*matches)(const FieldDescriptor&), const Descriptor& type, int depth = 0) {
  for (int i = 0; i < type.field_count() && depth < limits::kRequestDepth; ++i) {
    const FieldDescriptor& field = *type.field(i);
    const Descriptor* inner = field.message_type();
    if (matches(field) || (inner != nullptr && HasFieldThat(matches, *inner, depth + 1))) {
      return true;
    }
  }
  return false;
}

struct RequestLimits {
  size_t bytes = 0;
  size_t text_bytes = 0;  // All but the content of files.
  int64_t items = 0;
};

// The limits follow from the request's fields, so a new RPC needs no change here.
RequestLimits WorkOutLimits(const Descriptor& type) {
  if (HasFieldThat(IsFileContent, type)) {
    return {limits::kUploadBytes, limits::kRequestTextBytes, limits::kRequestItems};
  }
  if (HasFieldThat(IsArgument, type)) {
    return {limits::kRequestTextBytes, limits::kRequestTextBytes, limits::kRequestItems};
  }
  return {limits::kPlainRequestBytes, limits::kPlainRequestBytes, limits::kPlainRequestItems};
}

RequestLimits LimitsOf(const Descriptor& type) {
  thread_local absl::flat_hash_map<const Descriptor*, RequestLimits> known;
  const auto [limits, is_new] = known.try_emplace(&type);
  if (is_new) limits->second = WorkOutLimits(type);
  return limits->second;
}

Refusal RequestTooLarge(const Descriptor& type, absl::string_view limit) {
  return Refusal(absl::StatusCode::kResourceExhausted, kRequestTooLarge,
                 absl::StrCat("a request to ", absl::StripSuffix(type.name(), "Request"),
                              " may have at most ", limit))
      .Try("sending less at once");
}

Refusal TooManyItems(const Descriptor& type) {
  return RequestTooLarge(type, Grouped(LimitsOf(type).items) + " items in all its lists");
}

Refusal TooMuchText(const Descriptor& type) {
  return RequestTooLarge(type, InBinaryUnits(LimitsOf(type).text_bytes) + " apart from its files");
}

Refusal NestedTooDeeply(const Descriptor& type) {
  return RequestTooLarge(type, absl::StrCat(limits::kRequestDepth, " levels of nesting"));
}

absl::Status Unparsable(const Descriptor& type) {
  return Invalid("BAD_REQUEST", "the request is not a valid ", type.name());
}

absl::Status CheckText(const FieldDescriptor& field, CodedInputStream& input) {
  std::string text;
  if (!input.ReadString(&text, input.BytesUntilLimit()) || ValidUtf8(text) == text)
    return absl::OkStatus();
  return Invalid("BAD_REQUEST", "the text in ", field.containing_type()->name(), ".", field.name(),
                 " is not valid UTF-8")
      .Field(field.name())
      .Try("sending it as UTF-8");
}

// Walks the wire format and counts whatever the parser would allocate for.
class WireScanner {
 public:
  WireScanner(const Descriptor& request, RequestLimits most, bool checks_text = false)
      : request_(request), most_(most), checks_text_(checks_text) {}

  absl::Status Check(google::protobuf::io::ZeroCopyInputStream& stream, size_t size) {
    if (size > most_.bytes) return TooManyBytes(request_, /*json=*/false);
    CodedInputStream input(&stream);
    input.PushLimit(static_cast<int>(size));
    RETURN_IF_ERROR(ScanMessage(request_, input, {}));
    if (size > most_.text_bytes + file_bytes_) return TooMuchText(request_);
    return absl::OkStatus();
  }

 private:
  struct Nesting {
    int depth = 0;
    bool in_any = false;  // Each field of a typed command becomes a `key=value`.
  };

  absl::Status ScanMessage(const Descriptor& type, CodedInputStream& input, Nesting at) {
    if (++at.depth > limits::kRequestDepth) return NestedTooDeeply(request_);
    if (&type == google::protobuf::Any::descriptor()) return ScanAny(input, at);
    std::bitset<256> seen;
    while (input.BytesUntilLimit() > 0) {
      const uint32_t tag = input.ReadTag();
      const FieldDescriptor* field = type.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
      // The parser keeps a value of the wrong wire type as an unknown field.
      const bool single = field != nullptr && !field->is_repeated() &&
                          Wire::GetTagWireType(tag) == WireTypeOf(*field);
      if (single) {
        // It would merge the two, and so could join one's type to another's bytes.
        const size_t index = field->index() % seen.size();
        if (seen[index] && field->message_type() != nullptr) return Unparsable(request_);
        seen.set(index);
      }
      if (!single || at.in_any) RETURN_IF_ERROR(CountItem());
      RETURN_IF_ERROR(ScanValue(field, tag, input, at));
    }
    return absl::OkStatus();
  }

  absl::Status ScanValue(const FieldDescriptor* field, uint32_t tag, CodedInputStream& input,
                         Nesting at) {
    const Wire::WireType wire_type = Wire::GetTagWireType(tag);
    if (field == nullptr || wire_type != Wire::WIRETYPE_LENGTH_DELIMITED) {
      const bool skipped = wire_type != Wire::WIRETYPE_START_GROUP && Wire::SkipField(&input, tag);
      return skipped ? absl::OkStatus() : Unparsable(request_);
    }
    int length = 0;
    if (!input.ReadVarintSizeAsInt(&length) || length > input.BytesUntilLimit()) {
      return Unparsable(request_);
    }
    const CodedInputStream::Limit outer = input.PushLimit(length);
    if (field->message_type() != nullptr) {
      RETURN_IF_ERROR(ScanMessage(*field->message_type(), input, at));
    } else if (field->is_packable()) {
      for (uint64_t item = 0; input.ReadVarint64(&item);) RETURN_IF_ERROR(CountItem());
    } else if (IsFileContent(*field) && !at.in_any) {
      file_bytes_ += length;
    } else if (checks_text_ && field->type() == FieldDescriptor::TYPE_STRING) {
      RETURN_IF_ERROR(CheckText(*field, input));
    }
    if (!input.Skip(input.BytesUntilLimit())) return Unparsable(request_);
    input.PopLimit(outer);
    return absl::OkStatus();
  }

  // The parser leaves its bytes alone, but the ledger unpacks them.
  absl::Status ScanAny(CodedInputStream& input, Nesting at) {
    if (static_cast<size_t>(input.BytesUntilLimit()) > most_.text_bytes) {
      return TooMuchText(request_);
    }
    using google::protobuf::Any;
    std::string url;
    std::string value;
    while (input.BytesUntilLimit() > 0) {
      const uint32_t tag = input.ReadTag();
      const int number = Wire::GetTagFieldNumber(tag);
      if (Wire::GetTagWireType(tag) != Wire::WIRETYPE_LENGTH_DELIMITED ||
          Any::descriptor()->FindFieldByNumber(number) == nullptr ||
          !Wire::ReadBytes(&input, number == Any::kTypeUrlFieldNumber ? &url : &value)) {
        return Unparsable(request_);
      }
    }
    const Descriptor* type =
        request_.file()->pool()->FindMessageTypeByName(url.substr(url.rfind('/') + 1));
    if (type == nullptr) return absl::OkStatus();
    CodedInputStream packed(reinterpret_cast<const uint8_t*>(value.data()),
                            static_cast<int>(value.size()));
    at.in_any = true;
    return ScanMessage(*type, packed, at);
  }

  static Wire::WireType WireTypeOf(const FieldDescriptor& field) {
    return Wire::WireTypeForFieldType(static_cast<Wire::FieldType>(field.type()));
  }

  absl::Status CountItem() {
    if (++items_ > most_.items) return TooManyItems(request_);
    return absl::OkStatus();
  }

  const Descriptor& request_;
  const RequestLimits most_;
  const bool checks_text_;
  int64_t items_ = 0;
  size_t file_bytes_ = 0;
};

}  // namespace

size_t MostBytesOf(const Descriptor& type, bool json) {
  const size_t bytes = LimitsOf(type).bytes;
  return json ? bytes + bytes / 2 : bytes;
}

absl::Status TooManyBytes(const Descriptor& type, bool json) {
  return RequestTooLarge(type, InBinaryUnits(MostBytesOf(type, json)) + (json ? " of JSON" : ""));
}

absl::Status CheckBinaryRequest(const Descriptor& type,
                                google::protobuf::io::ZeroCopyInputStream& input, size_t size) {
  return WireScanner(type, LimitsOf(type)).Check(input, size);
}

absl::Status CheckJsonRequest(const Descriptor& type, absl::string_view json) {
  // No item has more fields than this that are not items themselves.
  constexpr int kValuesInAnItem = 10;
  if (json.size() > MostBytesOf(type, /*json=*/true)) return TooManyBytes(type, /*json=*/true);
  const JsonSize size = MeasureJson(json);
  if (size.depth > limits::kRequestDepth) return NestedTooDeeply(type);
  if (std::cmp_greater(size.values, kValuesInAnItem * LimitsOf(type).items))
    return TooManyItems(type);
  // The parser makes several copies of a value, and more of one that it refuses.
  if (constexpr size_t kLongest = limits::kFileBytes / 2 * 3; size.longest > kLongest) {
    return RequestTooLarge(type, InBinaryUnits(kLongest) + " in one JSON value");
  }
  return absl::OkStatus();
}

bool IsSafeToParse(const Descriptor& type, absl::string_view bytes, int64_t most_values) {
  if (std::ssize(bytes) <= most_values) return true;  // No value takes less than a byte.
  google::protobuf::io::ArrayInputStream input(bytes.data(), static_cast<int>(bytes.size()));
  return WireScanner(type, {bytes.size(), bytes.size(), most_values})
      .Check(input, bytes.size())
      .ok();
}

absl::Status WhyUnparsable(const Descriptor& type, google::protobuf::io::ZeroCopyInputStream& input,
                           size_t size) {
  absl::Status cause = WireScanner(type, LimitsOf(type), /*checks_text=*/true).Check(input, size);
  return cause.ok() ? Unparsable(type) : cause;
}

}  // namespace muster::server

// Checks a request against its limits before it is parsed, since parsing can take fifty times its
// bytes.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/zero_copy_stream.h>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace muster::server {

inline constexpr char kRequestTooLarge[] = "REQUEST_TOO_LARGE";

// The most bytes that a request of this type may have. JSON gets half as many again, for base64.
size_t MostBytesOf(const google::protobuf::Descriptor& type, bool json);

// RESOURCE_EXHAUSTED, with the limit in words.
absl::Status TooManyBytes(const google::protobuf::Descriptor& type, bool json);

// `input` holds `size` bytes. A request that passes may still not parse.
absl::Status CheckBinaryRequest(const google::protobuf::Descriptor& type,
                                google::protobuf::io::ZeroCopyInputStream& input, size_t size);

// Says only that `json` is safe to convert. The result must pass CheckBinaryRequest too.
absl::Status CheckJsonRequest(const google::protobuf::Descriptor& type, absl::string_view json);

// Whether parsing `bytes`, and every `Any` in them, would allocate for at most `most_values`
// values.
bool IsSafeToParse(const google::protobuf::Descriptor& type, absl::string_view bytes,
                   int64_t most_values);

// For a request that has passed CheckBinaryRequest and does not parse.
absl::Status WhyUnparsable(const google::protobuf::Descriptor& type,
                           google::protobuf::io::ZeroCopyInputStream& input, size_t size);

}  // namespace muster::server

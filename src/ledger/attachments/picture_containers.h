// Rebuilding a picture's file from only those parts that are needed to show it.
//
// Exiv2 can delete the metadata that it knows, but it keeps makers' own segments and whatever
// follows the image, where phones put second pictures and video. So these copy by allow-list. No
// pixel is decoded or changed.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace muster::ledger {

// It precedes the Exif data in a JPEG, and some programs write it in other formats too.
inline constexpr absl::string_view kExifHeader("Exif\0\0", 6);

// Gives the Exif data to write in place of a picture's own, or an empty string for none.
using ExifFilter = std::string (*)(absl::string_view exif);

bool IsJpeg(absl::string_view file);
bool IsPng(absl::string_view file);
bool IsWebp(absl::string_view file);
bool IsGif(absl::string_view file);

// Each takes a file of its kind, and gives nothing if that is damaged or cut short.
std::optional<std::string> RebuildJpeg(absl::string_view file, ExifFilter filter);
std::optional<std::string> RebuildPng(absl::string_view file, ExifFilter filter);
std::optional<std::string> RebuildWebp(absl::string_view file, ExifFilter filter);
std::optional<std::string> RebuildGif(absl::string_view file);

}  // namespace muster::ledger

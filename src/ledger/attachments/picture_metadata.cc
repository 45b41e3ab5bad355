#include "ledger/attachments/picture_metadata.h"

#include <exception>
#include <exiv2/exiv2.hpp>
#include <mutex>
#include <new>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "ledger/attachments/picture_containers.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

constexpr char kOrientationKey[] = "Exif.Image.Orientation";

// The XMP toolkit, which Exiv2 starts when it first needs it, is not safe on two threads.
std::unique_lock<std::mutex> LockExiv2() {
  static std::mutex mutex;
  std::unique_lock lock(mutex);
  Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
  return lock;
}

const Exiv2::byte* BytesOf(absl::string_view bytes) {
  return reinterpret_cast<const Exiv2::byte*>(bytes.data());
}

// From 1, which is upright, to 8. A viewer shows a picture whose Exif is unreadable as upright too.
uint16_t OrientationIn(absl::string_view exif) {
  // As much as a JPEG can hold. Tags may overlap, so decoding more could take any amount of memory.
  constexpr size_t kMostExifBytes = 65'535;
  exif = absl::StripPrefix(exif, kExifHeader).substr(0, kMostExifBytes);
  try {
    Exiv2::ExifData data;
    Exiv2::ExifParser::decode(data, BytesOf(exif), static_cast<uint32_t>(exif.size()));
    const auto tag = data.findKey(Exiv2::ExifKey(kOrientationKey));
    const auto value = tag == data.end() || tag->count() == 0 ? 1 : tag->toLong();
    return value >= 1 && value <= 8 ? static_cast<uint16_t>(value) : 1;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    return 1;
  }
}

std::string OrientationAlone(absl::string_view exif) {
  const auto lock = LockExiv2();
  const uint16_t orientation = OrientationIn(exif);
  if (orientation == 1) return "";
  Exiv2::ExifData data;
  data[kOrientationKey] = orientation;
  Exiv2::Blob encoded;
  Exiv2::ExifParser::encode(encoded, Exiv2::bigEndian, data);
  return {encoded.begin(), encoded.end()};
}

// What to call a picture or video whose metadata cannot be parted from it. Empty for another file.
absl::string_view UncleanableKind(absl::string_view content) {
  // Each of them has a zero byte near its start, and text that begins with the same letters has
  // not.
  constexpr size_t kHeaderBytes = 32;
  if (!absl::StrContains(content.substr(0, kHeaderBytes), '\0')) return "";
  const absl::string_view first_box = absl::ClippedSubstr(content, 4, 4);
  if (first_box == "ftyp") return "a HEIC or AVIF picture, or a video";
  if (first_box == "moov" || first_box == "mdat" || first_box == "wide") return "a QuickTime video";
  if (absl::StrContains(content.substr(0, kHeaderBytes), "\xff\xd8\xff")) return "a damaged JPEG";
  if (first_box == "JXL ") return "a JPEG XL picture";
  if (absl::StartsWith(content, {"II+\0", 4}) || absl::StartsWith(content, {"MM\0+", 4})) {
    return "a TIFF picture";
  }
  const auto lock = LockExiv2();
  switch (Exiv2::ImageFactory::getType(BytesOf(content), std::ssize(content))) {
    case Exiv2::ImageType::tiff:
    case Exiv2::ImageType::cr2:
    case Exiv2::ImageType::crw:
    case Exiv2::ImageType::mrw:
    case Exiv2::ImageType::orf:
    case Exiv2::ImageType::raf:
    case Exiv2::ImageType::rw2:
      return "a TIFF or raw picture";
    case Exiv2::ImageType::jp2:
      return "a JPEG 2000 picture";
    case Exiv2::ImageType::psd:
      return "a Photoshop picture";
    default:
      return "";
  }
}

absl::StatusOr<std::string> OrRefusal(std::optional<std::string> cleaned, absl::string_view name,
                                      absl::string_view format) {
  if (cleaned.has_value()) return *std::move(cleaned);
  return Invalid("PICTURE_NOT_CLEANED", Quoted(name), " is a ", format,
                 " that is damaged or cut short, and its metadata cannot be removed")
      .Try("saving the picture again, or a screenshot of it");
}

// Exiv2 throws on a file that ends within a header which it was trying for size.
absl::string_view UncleanableKindOrNone(absl::string_view content) {
  try {
    return UncleanableKind(content);
  } catch (const Exiv2::AnyError&) {
    return "";
  }
}

}  // namespace

absl::StatusOr<std::string> RemovePictureMetadata(absl::string_view name,
                                                  absl::string_view content) {
  if (IsJpeg(content)) return OrRefusal(RebuildJpeg(content, OrientationAlone), name, "JPEG");
  if (IsPng(content)) return OrRefusal(RebuildPng(content, OrientationAlone), name, "PNG");
  if (IsWebp(content)) return OrRefusal(RebuildWebp(content, OrientationAlone), name, "WebP");
  if (IsGif(content)) return OrRefusal(RebuildGif(content), name, "GIF");
  if (const absl::string_view kind = UncleanableKindOrNone(content); !kind.empty()) {
    return Invalid("PICTURE_NOT_CLEANED", Quoted(name), " is ", kind,
                   ", from which metadata such as a GPS position cannot be removed")
        .Try("a JPEG or PNG of it");
  }
  return std::string(content);
}

}  // namespace muster::ledger

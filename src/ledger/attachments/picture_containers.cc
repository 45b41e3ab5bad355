#include "ledger/attachments/picture_containers.h"

#include <zlib.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <initializer_list>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace muster::ledger {
namespace {

using Endian = boost::endian::order;

constexpr absl::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

// Takes bytes off the front of a file. Asked for more than there are, it gives none and has failed.
class ByteReader {
 public:
  explicit ByteReader(absl::string_view bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  absl::string_view rest() const { return rest_; }
  // What has been taken since `rest()` was `earlier`.
  absl::string_view Since(absl::string_view earlier) const {
    return earlier.substr(0, earlier.size() - rest_.size());
  }

  absl::string_view Take(size_t count) {
    ok_ = ok_ && count <= rest_.size();
    const absl::string_view taken = rest_.substr(0, ok_ ? count : 0);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  // 0 if it fails.
  template <size_t kBytes, Endian kOrder = Endian::big>
  size_t Number() {
    const absl::string_view bytes = Take(kBytes);
    if (!ok_) return 0;
    return boost::endian::endian_load<uint32_t, kBytes, kOrder>(
        reinterpret_cast<const unsigned char*>(bytes.data()));
  }
  size_t Byte() { return Number<1>(); }
  size_t LittleEndian32() { return Number<4, Endian::little>(); }

 private:
  absl::string_view rest_;
  bool ok_ = true;
};

template <size_t kBytes, Endian kOrder = Endian::big>
std::string NumberBytes(size_t number) {
  std::string bytes(kBytes, '\0');
  boost::endian::endian_store<uint32_t, kBytes, kOrder>(
      reinterpret_cast<unsigned char*>(bytes.data()), static_cast<uint32_t>(number));
  return bytes;
}

bool IsOneOf(absl::string_view type, std::initializer_list<absl::string_view> types) {
  return std::ranges::find(types, type) != types.end();
}

// JPEG: segments, each a marker and a length. A scan's coded data follows its segment.

enum JpegMarker : size_t {
  kFirstFrame = 0xC0,  // From here to `kLastTable`: frames, and their entropy coding tables.
  kLastTable = 0xCF,
  kFirstRestart = 0xD0,
  kLastRestart = 0xD7,
  kEndOfImage = 0xD9,
  kStartOfScan = 0xDA,  // From here to `kRestartInterval`: scans, and their parameters.
  kRestartInterval = 0xDD,
  kJfif = 0xE0,  // From here to `kLastApplication`: programs' own segments.
  kExif = 0xE1,
  kAdobe = 0xEE,
  kLastApplication = 0xEF,
  kComment = 0xFE,
  kFill = 0xFF,
};

std::string JpegSegment(size_t marker, absl::string_view data) {
  return absl::StrCat("\xFF", NumberBytes<1>(marker), NumberBytes<2>(data.size() + 2), data);
}

// As decoders do, it passes over any stray bytes before the marker.
size_t TakeJpegMarker(ByteReader& reader) {
  reader.Take(reader.rest().find('\xFF'));
  size_t marker = kFill;
  while (reader.ok() && marker == kFill) marker = reader.Byte();
  return marker;
}

absl::string_view TakeJpegScan(ByteReader& reader) {
  const absl::string_view rest = reader.rest();
  size_t end = rest.find('\xFF');
  for (; end < rest.size() - 1; end = rest.find('\xFF', end + 1)) {
    const size_t next = static_cast<uint8_t>(rest[end + 1]);
    const bool restart = next >= kFirstRestart && next <= kLastRestart;
    if (next != 0 && next != kFill && !restart) break;
  }
  return reader.Take(end);
}

struct JpegParts {
  // These two say how the colours are coded. JFIF's thumbnail is left out.
  std::string jfif;
  std::string adobe;
  std::optional<absl::string_view> exif;
  std::string image;
};

void KeepJpegApplication(size_t marker, absl::string_view data, JpegParts& parts) {
  constexpr size_t kFixedBytes = 12;
  if (marker == kExif && absl::StartsWith(data, "Exif") && !parts.exif.has_value()) {
    parts.exif = absl::ClippedSubstr(data, kExifHeader.size());
  }
  if (data.size() < kFixedBytes) return;
  const absl::string_view fixed = data.substr(0, kFixedBytes);
  if (marker == kJfif && absl::StartsWith(data, {"JFIF\0", 5})) {
    parts.jfif = JpegSegment(marker, absl::StrCat(fixed, NumberBytes<2>(0)));
  }
  if (marker == kAdobe && absl::StartsWith(data, "Adobe")) parts.adobe = JpegSegment(marker, fixed);
}

// PNG: chunks, each a length, a type, data and a checksum.

std::string PngChunk(absl::string_view type, absl::string_view data) {
  const std::string summed = absl::StrCat(type, data);
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(summed.data()), summed.size());
  return absl::StrCat(NumberBytes<4>(data.size()), summed, NumberBytes<4>(sum));
}

bool ShowsPng(absl::string_view type) {
  return IsOneOf(type, {"IHDR", "PLTE", "IDAT", "tRNS", "gAMA", "cHRM", "sRGB", "cICP", "sBIT",
                        "bKGD", "pHYs", "acTL", "fcTL", "fdAT"});
}

// WebP: chunks, each a type, a length and data, padded to an even length.

std::string RiffChunk(absl::string_view type, absl::string_view data) {
  const std::string size = NumberBytes<4, Endian::little>(data.size());
  return absl::StrCat(type, size, data, std::string(data.size() % 2, '\0'));
}

struct WebpParts {
  std::string header;  // The data of `VP8X`, which a simple file lacks.
  std::optional<absl::string_view> exif;
  std::string image;
};

// A frame of an animation has chunks of its own.
std::optional<WebpParts> SplitWebp(absl::string_view chunks, bool in_frame) {
  constexpr size_t kHeaderBytes = 10;
  constexpr size_t kFrameHeaderBytes = 16;
  WebpParts parts;
  for (ByteReader reader(chunks); !reader.rest().empty();) {
    const absl::string_view type = reader.Take(4);
    const absl::string_view data = reader.Take(reader.LittleEndian32());
    if (!reader.ok()) return std::nullopt;
    reader.Take(std::min(data.size() % 2, reader.rest().size()));
    if (type == "VP8X") parts.header = std::string(data.substr(0, kHeaderBytes));
    if (type == "EXIF" && !parts.exif.has_value()) parts.exif = data;
    if (IsOneOf(type, {"VP8 ", "VP8L", "ALPH", "ANIM"})) parts.image += RiffChunk(type, data);
    if (type != "ANMF" || in_frame) continue;
    const auto frame = SplitWebp(absl::ClippedSubstr(data, kFrameHeaderBytes), /*in_frame=*/true);
    if (!frame.has_value()) return std::nullopt;
    parts.image += RiffChunk(type, absl::StrCat(data.substr(0, kFrameHeaderBytes), frame->image));
  }
  if (parts.image.empty()) return std::nullopt;
  return parts;
}

// GIF: a screen, and then images and extensions, each of which ends in a run of sub-blocks.

void SkipGifPalette(size_t flags, ByteReader& reader) {
  if ((flags & 0x80) != 0) reader.Take(size_t{6} << (flags & 7));
}

void SkipGifSubBlocks(ByteReader& reader) {
  for (size_t size = reader.Byte(); size != 0; size = reader.Byte()) reader.Take(size);
}

// A frame's timing and transparency, or how often the animation plays.
bool ShowsGif(absl::string_view extension) {
  return absl::StartsWith(extension, "\x21\xF9") ||
         absl::StartsWith(extension, "\x21\xFF\x0BNETSCAPE2.0");
}

}  // namespace

bool IsJpeg(absl::string_view file) { return absl::StartsWith(file, "\xFF\xD8\xFF"); }

bool IsPng(absl::string_view file) { return absl::StartsWith(file, kPngSignature); }

bool IsWebp(absl::string_view file) {
  return absl::StartsWith(file, "RIFF") && absl::ClippedSubstr(file, 8, 4) == "WEBP";
}

bool IsGif(absl::string_view file) { return IsOneOf(file.substr(0, 6), {"GIF87a", "GIF89a"}); }

std::optional<std::string> RebuildJpeg(absl::string_view file, ExifFilter filter) {
  ByteReader reader(file.substr(2));
  JpegParts parts;
  for (size_t marker = TakeJpegMarker(reader); marker != kEndOfImage;
       marker = TakeJpegMarker(reader)) {
    const absl::string_view data = reader.Take(reader.Number<2>() - 2);
    if (!reader.ok()) return std::nullopt;
    if ((marker >= kFirstFrame && marker <= kLastTable) ||
        (marker >= kStartOfScan && marker <= kRestartInterval)) {
      parts.image += JpegSegment(marker, data);
      if (marker == kStartOfScan) absl::StrAppend(&parts.image, TakeJpegScan(reader));
    } else if (marker >= kJfif && marker <= kLastApplication) {
      KeepJpegApplication(marker, data, parts);
    } else if (marker != kComment) {
      return std::nullopt;
    }
  }
  if (parts.image.empty()) return std::nullopt;
  std::string exif = parts.exif.has_value() ? filter(*parts.exif) : "";
  if (!exif.empty()) exif = JpegSegment(kExif, absl::StrCat(kExifHeader, exif));
  return absl::StrCat("\xFF\xD8", parts.jfif, exif, parts.adobe, parts.image, "\xFF\xD9");
}

std::optional<std::string> RebuildPng(absl::string_view file, ExifFilter filter) {
  ByteReader reader(file.substr(kPngSignature.size()));
  std::string header;
  std::string image;
  std::optional<absl::string_view> exif;
  for (absl::string_view type; type != "IEND";) {
    const absl::string_view start = reader.rest();
    const size_t size = reader.Number<4>();
    type = reader.Take(4);
    const absl::string_view data = reader.Take(size);
    reader.Take(4);
    if (!reader.ok() || header.empty() != (type == "IHDR")) return std::nullopt;
    if (type == "eXIf" && !exif.has_value()) exif = data;
    if (ShowsPng(type)) absl::StrAppend(header.empty() ? &header : &image, reader.Since(start));
  }
  const std::string kept = exif.has_value() ? filter(*exif) : "";
  return absl::StrCat(kPngSignature, header, kept.empty() ? "" : PngChunk("eXIf", kept), image,
                      PngChunk("IEND", ""));
}

std::optional<std::string> RebuildWebp(absl::string_view file, ExifFilter filter) {
  constexpr int kHasAlphaOrFrames = 0x12;
  constexpr int kHasExif = 0x08;
  ByteReader reader(file.substr(4));
  const absl::string_view body = reader.Take(reader.LittleEndian32());
  std::optional<WebpParts> parts = SplitWebp(absl::ClippedSubstr(body, 4), /*in_frame=*/false);
  if (!parts.has_value()) return std::nullopt;
  std::string& header = parts->header;
  if (header.empty()) return RiffChunk("RIFF", "WEBP" + parts->image);
  const std::string exif = parts->exif.has_value() ? filter(*parts->exif) : "";
  header[0] = static_cast<char>((header[0] & kHasAlphaOrFrames) | (exif.empty() ? 0 : kHasExif));
  return RiffChunk("RIFF", absl::StrCat("WEBP", RiffChunk("VP8X", header), parts->image,
                                        exif.empty() ? "" : RiffChunk("EXIF", exif)));
}

std::optional<std::string> RebuildGif(absl::string_view file) {
  ByteReader reader(file);
  reader.Take(10);
  const size_t screen_flags = reader.Byte();
  reader.Take(2);
  SkipGifPalette(screen_flags, reader);
  std::string kept(reader.Since(file));
  while (reader.ok()) {
    const absl::string_view start = reader.rest();
    const absl::string_view introducer = reader.Take(1);
    if (introducer == ";") return kept + ";";
    const bool is_image = introducer == ",";
    if (!is_image && introducer != "!") return std::nullopt;
    if (is_image) {
      reader.Take(8);
      SkipGifPalette(reader.Byte(), reader);
    }
    reader.Take(1);  // An image's code size, or an extension's label.
    SkipGifSubBlocks(reader);
    if (is_image || ShowsGif(start)) absl::StrAppend(&kept, reader.Since(start));
  }
  return std::nullopt;
}

}  // namespace muster::ledger

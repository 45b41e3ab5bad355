#include "store/rocksdb/repair/blob_file.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <bit>
#include <boost/crc.hpp>

namespace muster::store {
namespace {

using google::protobuf::io::CodedInputStream;

constexpr uint64_t kFileHeaderBytes = 30;
constexpr uint64_t kFooterBytes = 32;
constexpr uint64_t kRecordHeaderBytes = 32;
constexpr size_t kSummedHeaderBytes = 24;

CodedInputStream FieldsOf(absl::string_view bytes) {
  return CodedInputStream(reinterpret_cast<const uint8_t*>(bytes.data()),
                          static_cast<int>(bytes.size()));
}

// CRC-32C, masked as RocksDB stores it.
uint32_t MaskedSum(absl::string_view bytes) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return std::rotr(static_cast<uint32_t>(crc.checksum()), 15) + 0xA282EAD8;
}

struct RecordHeader {
  uint64_t key_size = 0;
  uint64_t value_size = 0;
  uint32_t sum_of_the_rest = 0;
};

std::optional<RecordHeader> SoundHeader(absl::string_view bytes) {
  CodedInputStream fields = FieldsOf(bytes);
  RecordHeader header;
  uint32_t sum = 0;
  const bool read = fields.ReadLittleEndian64(&header.key_size) &&
                    fields.ReadLittleEndian64(&header.value_size) &&
                    fields.Skip(sizeof(uint64_t)) && fields.ReadLittleEndian32(&sum) &&
                    fields.ReadLittleEndian32(&header.sum_of_the_rest);
  if (!read || sum != MaskedSum(bytes.substr(0, kSummedHeaderBytes))) return std::nullopt;
  return header;
}

}  // namespace

// A type, three varints and a compression.
std::optional<BlobReference> BlobReference::Parse(absl::string_view value) {
  if (value.size() < 2 || value.front() != '\1' || value.back() != '\0') return std::nullopt;
  CodedInputStream fields = FieldsOf(value.substr(1, value.size() - 2));
  BlobReference reference;
  const bool read = fields.ReadVarint64(&reference.file) &&
                    fields.ReadVarint64(&reference.offset) && fields.ReadVarint64(&reference.size);
  return read && fields.ExpectAtEnd() ? std::optional(reference) : std::nullopt;
}

BlobFile::BlobFile(std::istream& bytes)
    : bytes_(bytes),
      size_(std::max<std::streamoff>(bytes.seekg(0, std::ios::end).tellg(), 0)),
      next_(kFileHeaderBytes) {}

std::optional<BlobFile::KeyValue> BlobFile::Next() {
  while (next_ + kFooterBytes != size_) {
    const std::optional<RecordHeader> header =
        SoundHeader(Read(next_, kRecordHeaderBytes).value_or(""));
    std::optional<std::string> rest;
    if (header.has_value() && header->key_size <= size_ && header->value_size <= size_) {
      rest = Read(next_ + kRecordHeaderBytes, header->key_size + header->value_size);
    }
    if (!rest.has_value()) {
      damaged_ = true;
      break;
    }
    next_ += kRecordHeaderBytes + rest->size();
    if (MaskedSum(*rest) == header->sum_of_the_rest) {
      return KeyValue{rest->substr(0, header->key_size), rest->substr(header->key_size)};
    }
    damaged_ = true;
  }
  return std::nullopt;
}

std::optional<std::string> BlobFile::ValueAt(const BlobReference& reference,
                                             absl::string_view key) {
  if (reference.offset < key.size()) return std::nullopt;
  if (Read(reference.offset - key.size(), key.size()) != key) return std::nullopt;
  return Read(reference.offset, reference.size);
}

std::optional<std::string> BlobFile::Read(uint64_t offset, uint64_t size) {
  if (offset > size_ || size > size_ - offset) return std::nullopt;
  std::string part(size, '\0');
  bytes_.clear();
  bytes_.seekg(static_cast<std::streamoff>(offset)).read(part.data(), std::ssize(part));
  return bytes_ ? std::optional(std::move(part)) : std::nullopt;
}

}  // namespace muster::store

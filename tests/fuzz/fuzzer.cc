// muster-fuzz: libFuzzer over the reader that MUSTER_FUZZ_READER names. Without that variable, it
// writes each reader's seeds to a folder of the reader's name, and lists the names.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/readers/readers.h"

namespace muster::fuzz {
namespace {

bool (*chosen)(const std::string& input) = nullptr;

void WriteSeeds() {
  for (const Reader& reader : AllReaders()) {
    const std::filesystem::path folder = reader.name;
    std::filesystem::create_directory(folder);
    for (int number = 0; const std::string& seed : reader.seeds()) {
      std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
    }
    std::cout << reader.name << "\n";
  }
}

void Choose(const std::string& name) {
  const std::vector<Reader> readers = AllReaders();
  const auto reader = std::ranges::find(readers, name, &Reader::name);
  Require(reader != readers.end(), "MUSTER_FUZZ_READER names a reader");
  chosen = reader->read;
  reader->seeds();  // Whatever it sets up once is then no part of any input's time.
}

}  // namespace
}  // namespace muster::fuzz

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const char* name = std::getenv("MUSTER_FUZZ_READER");
  if (name == nullptr) {
    muster::fuzz::WriteSeeds();
    std::exit(0);
  }
  muster::fuzz::Choose(name);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  muster::fuzz::chosen({data, data + size});
  return 0;
}

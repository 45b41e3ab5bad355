// Includes point one way: server -> ledger -> include/muster <- rules, store, formats.
// Any of them, and the command line, may use the leaves: text, io, crypto, json and refusals.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <string>
#include <vector>

namespace muster {
namespace {

// Files whose paths start as `files` does may not include a header whose name starts as `headers`.
struct Ban {
  Ban(const char* files, const char* headers, const char* why)
      : files(files), headers(headers), why(why) {}

  bool Covers(const std::string& file, const std::string& header) const {
    constexpr auto kFromStart = std::regex_constants::match_continuous;
    return std::regex_search(file, files, kFromStart) &&
           std::regex_search(header, headers, kFromStart);
  }

  std::regex files;
  std::regex headers;
  std::string why;
};

// Why `file` may not include `header`, or empty if it may.
std::string Objection(const std::string& file, const std::string& header) {
  static const std::vector<Ban> bans = {
      {"", R"(.*\.\./|src/|include/|clients/)", "a header is named from its own root"},
      {"include/", "base/", "the seams stand alone"},
      {"(?!src/server/)", "server/", "nothing depends on the server"},
      {"(?!src/(server|ledger)/)", "ledger/", "the ledger is reached through muster/ledger.h"},
      {"(?!src/(server|ledger)/)", R"(muster/ledger\.h)", "only the server calls the ledger"},
      {"(?!src/(server|rules)/)", "rules/", "the rules are reached through muster/game.h"},
      {"(?!src/(server|store)/)", "store/", "a store is reached through muster/store.h"},
      {"(?!src/(server|formats)/)", "formats/", "only the server reads and writes files"},
      {"(?!clients/)", "cli/|sim/", "nothing depends on a client"},
      {"(?!src/rules/|clients/)", R"(muster/(?!v1/|store/)\w+/)", "only the rules know a game"},
      {"(?!src/server/|clients/)", R"(grpc|.*\.grpc\.pb\.h)", "gRPC stays at the edge"},
      {"(?!src/store/)", "rocksdb/", "RocksDB stays in its store"},
      {"src/rules/",
       R"((chrono|ctime|random|fstream|iostream|filesystem|cstdio|thread|future)$|)"
       R"((time|stdio|unistd|fcntl|netdb)\.h|sys/|netinet/|arpa/|openssl/|spdlog/|absl/random/|)"
       R"(absl/time/clock\.h|crypto/|io/|net/|muster/store)",
       "the rules touch no clock, file, socket or random source"},
      {"clients/", R"(base/(?!status\.h)|muster/(?!refusal\.h)\w+\.h)",
       "a client sees only the API and the leaves"},
      {R"(src/(text|io|crypto|json|net|refusal)/|src/base/status\.h|include/muster/refusal\.h)",
       R"(base/(?!status\.h)|muster/(?!refusal\.h|v1/error\.pb\.h))",
       "a leaf depends only on other leaves"},
      {R"(clients/(?!cli/commands/hosting/backup_contents\.cc))", "muster/store/",
       "a client knows what is stored only to read a backup file"},
  };
  for (const Ban& ban : bans) {
    if (ban.Covers(file, header)) return ban.why;
  }
  return "";
}

std::vector<std::string> IncludesOf(const std::filesystem::path& file) {
  static const std::regex include(R"(\s*#\s*include\s*[<"]([^>"]+)[>"].*)");
  std::vector<std::string> headers;
  std::ifstream source(file);
  std::smatch match;
  for (std::string line; std::getline(source, line);) {
    if (std::regex_match(line, match, include)) headers.push_back(match[1]);
  }
  return headers;
}

TEST(Layering, EveryIncludePointsTheRightWay) {
  const std::filesystem::path root = MUSTER_SOURCE_DIR;
  for (const char* folder : {"include", "src", "clients"}) {
    int includes = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (file.path().extension() != ".h" && file.path().extension() != ".cc") continue;
      const std::string name = file.path().lexically_relative(root);
      for (const std::string& header : IncludesOf(file)) {
        EXPECT_EQ(Objection(name, header), "") << name << " includes " << header;
        ++includes;
      }
    }
    EXPECT_GT(includes, 0) << folder;
  }
}

TEST(Layering, ObjectsToEachKindOfBreach) {
  for (const auto& [file, header] : std::vector<std::pair<std::string, std::string>>{
           {"src/ledger/a.cc", "rules/rulebook.h"},
           {"src/ledger/a.cc", "muster/storm/v1/events.pb.h"},
           {"src/ledger/a.cc", "store/memory_store.h"},
           {"src/ledger/a.cc", "server/server.h"},
           {"src/ledger/a.cc", "grpcpp/grpcpp.h"},
           {"src/store/a.cc", "muster/ledger.h"},
           {"src/formats/a.cc", "../ledger/campaign.h"},
           {"src/rules/a.cc", "ledger/campaign.h"},
           {"src/rules/a.cc", "chrono"},
           {"src/rules/a.cc", "absl/time/clock.h"},
           {"src/rules/a.cc", "random"},
           {"src/rules/a.cc", "fstream"},
           {"src/rules/a.cc", "sys/socket.h"},
           {"src/server/a.cc", "rocksdb/db.h"},
           {"include/muster/a.h", "base/name_lookup.h"},
           {"src/text/a.cc", "base/name_lookup.h"},
           {"src/io/a.cc", "muster/limits.h"},
           {"src/json/a.cc", "muster/v1/view.pb.h"},
           {"src/crypto/a.cc", "ledger/campaign.h"},
           {"include/muster/refusal.h", "muster/books.h"},
           {"clients/cli/a.cc", "muster/books.h"},
           {"clients/cli/a.cc", "muster/store/v1/backup.pb.h"},
           {"clients/cli/a.cc", "base/name_lookup.h"}}) {
    EXPECT_NE(Objection(file, header), "") << file << " includes " << header;
  }
}

TEST(Layering, LetsTheServerAndTheCommandLineUseTheLeaves) {
  for (const char* file : {"src/server/a.cc", "src/formats/a.cc", "clients/cli/a.cc"}) {
    for (const char* header : {"text/names.h", "io/files.h", "crypto/crypto.h", "json/json.h",
                               "muster/refusal.h", "base/status.h"}) {
      EXPECT_EQ(Objection(file, header), "") << file << " includes " << header;
    }
  }
}

}  // namespace
}  // namespace muster

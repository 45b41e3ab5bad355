// Several real musterd over one scratch PostgreSQL.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "support/scratch_postgres.h"

namespace muster::e2e {

class Fleet : public ::testing::Test {
 protected:
  // Server N keeps its files in `dataN`. With no `url` it keeps its own store there too.
  void AddServer(const std::string& url, const std::string& flags = "") {
    const auto& server = servers_.emplace_back(organiser_.Start(absl::StrCat(
        "exec musterd --web off --listen 127.0.0.1:0 --rate-limit 0 --data data", servers_.size(),
        url.empty() ? "" : " --store '" + url + "'", " ", flags, " 2>>servers.log")));
    if (!server->Await("\n")) throw std::runtime_error(ContentOf(folder_ / "servers.log"));
    const std::string line = Trimmed(server->so_far().out);
    addresses_.push_back(line.substr(line.find('=') + 1));
  }

  std::string TokenIn(const std::string& data) const {
    return Trimmed(ContentOf(folder_ / data / "owner.token"));
  }

  // A command line for one server.
  std::string On(size_t server, const std::string& token, const std::string& command) const {
    return absl::StrCat("muster ", command, " --server ", addresses_.at(server),
                        " --token=", token);
  }
  // The same as the first server's owner, in the campaign `war`.
  std::string AsOwner(size_t server, const std::string& command) const {
    return On(server, TokenIn("data0"), command + " --campaign war");
  }
  void NewCampaign(size_t server, const std::string& name) const {
    organiser_.Run(
        On(server, TokenIn("data0"), "new " + name + " --preset storm-of-chaos --with reserves"));
  }

  ScratchFolder folder_;
  ScratchPostgres primary_;
  const Person organiser_{folder_ / "", "organiser"};
  std::vector<std::unique_ptr<Process>> servers_;
  std::vector<std::string> addresses_;
};

}  // namespace muster::e2e

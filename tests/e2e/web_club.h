// A club whose server has its web port open, and a clock that the test sets.
#pragma once

#include <thread>

#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {

class WebClub : public Club {
 protected:
  void SetUp() override {
    web_ = web_port_.address();
    SetClock("2030-01-01T18:00:00Z");
    ASSERT_NO_FATAL_FAILURE(StartServer(Flags()));
    organiser_.Run(absl::StrCat("muster login 'muster://", address_, "/#", OwnerToken(), "'"));
  }

  virtual std::string Flags() const { return "--clock-file clock"; }

  void SetClock(const std::string& time) const {
    Overwrite(folder_ / "next-clock", time + "\n");
    std::filesystem::rename(folder_ / "next-clock", folder_ / "clock");
  }

  std::string Site() const { return "http://" + web_; }
  // The body, and then the status on a line of its own.
  std::string Get(const std::string& url) const {
    return ben_.Run("curl -sS -w '\\n%{http_code}' '" + url + "'");
  }

  ReservedPort web_port_;
};

// Runs `line` until it succeeds, for up to half a minute, and gives what it printed.
inline std::string Eventually(const Person& person, const std::string& line) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (std::chrono::steady_clock::now() < give_up) {
    if (const Outcome outcome = person.Try(line); outcome.exit == 0) return outcome.out;
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  return person.Run(line);
}

}  // namespace muster::e2e

// One campaign of any rule system on a ledger in memory, so that a test reads like a game:
//
//   Campaign war({.preset = "storm-of-chaos", .modules = "weather"});
//   war.Do("referee", "begin-turn", {3, 4, 2, 1, 2, 1, 6, 1});
//   war.Do("chaos", "move army=swords-of-chaos to=praag", {4});
//   EXPECT_EQ(war.Cell("armies", "swords-of-chaos", "at"), "praag");
//   EXPECT_EQ(war.Try("chaos", "spy"), "NOT_YOUR_GO");
//
// `who` is a seat's id, "referee", "spectator", or "referee for SEAT". Lines are as typed after
// `muster do`, with 'quotes' round a value that has spaces. A step that must work and does not
// throws, which ends the test. The audit must pass when the campaign goes out of scope.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "muster/v1/member.pb.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace muster {
class Session;
namespace v1 {
class Entry;
class Form;
class ShownEntry;
class View;
}  // namespace v1
}  // namespace muster

namespace muster::test {

using Faces = std::vector<int>;
using Lines = std::vector<std::string>;

struct Options {
  std::string preset;
  std::string modules;   // "weather reserves"
  std::string settings;  // "army_points=1500 weather.season=winter"
  std::string toml;      // A settings file, in place of the preset.
};

// How a request was answered. It equals its reason, which is "OK" if it was not refused.
struct Answer {
  std::string reason = "OK";
  std::string sentence;
  std::string rule;
  std::string hint;
  std::string field;

  bool operator==(const char* expected) const { return reason == expected; }
  friend std::ostream& operator<<(std::ostream& out, const Answer& answer);
};

class Campaign {
 public:
  // Every seat has a player, anyone may type in dice, and server dice are the same on every run.
  explicit Campaign(const Options& options);
  ~Campaign();

  // Whether a campaign could start like this.
  static Answer TryToCreate(const Options& options);

  // Invites a further player to `seat`, who then goes by `who`.
  void AddTeamMate(const std::string& who, const std::string& seat,
                   v1::Role role = v1::ROLE_PLAYER);

  // Playing. `dice` are the faces of all the command's rolls: with none, it must roll nothing. Only
  // "referee" or "referee for SEAT" may type dice for a command that touches another's secret.
  void Do(const std::string& who, const std::string& line, const Faces& dice = {});
  void DoWithServerDice(const std::string& who, const std::string& line);
  // Each Try fails the test if a refused request has changed the log or the game.
  Answer Try(const std::string& who, const std::string& line, const Faces& dice = {});
  // The same from someone who has seen nothing after entry `last_seen`.
  Answer TryAsOf(int64_t last_seen, const std::string& who, const std::string& line);
  void Wait(int64_t hours);
  // A new ledger over the same store. No session may be held across it.
  void Restart();

  // The referee's corrections. Any rolls that they cause are the server's.
  void Override(const std::string& line);
  Answer TryOverride(const std::string& line);
  void Adjust(const std::string& account, int64_t amount);
  Answer TryAdjust(const std::string& account, int64_t amount);
  void SetBalance(const std::string& account, int64_t total);
  void Set(const std::string& settings);
  Answer TrySet(const std::string& settings);
  void RewindTo(int64_t entry);
  // Gives what became of each command that it affected: "#12 accepted".
  Lines Amend(int64_t entry, const std::string& changes, const Faces& dice = {});

  // The game now. A cell or fact is its id or number as text, "" if blank and "absent" if there is
  // no such row or fact. A row is its cells with " | " between them.
  std::string Cell(const std::string& table, const std::string& row, const std::string& column,
                   const std::string& who = "referee") const;
  std::string Row(const std::string& table, const std::string& row,
                  const std::string& who = "referee") const;
  Lines Rows(const std::string& table, const std::string& who = "referee") const;
  std::string Fact(const std::string& key, const std::string& who = "referee") const;
  std::string Phase() const;
  // "chaos by territories", "draw by annihilation", or "" while play goes on.
  std::string Ending() const;
  // Each as "chaos: move pass", with " (overdue)" if it is. A referee is "referee".
  Lines Waiting(const std::string& who = "referee") const;
  int64_t Balance(const std::string& account) const;
  // Each line as "+200 Income: Erengrad 75, Karak Kadrin 125".
  Lines Statement(const std::string& account) const;
  std::string Digest(const std::string& who = "referee") const;

  // Forms. `line` is a verb and the fields so far. A choice is its value, then any cost and odds,
  // then any reason against it: "praag, 1 CP, 3+ (4/6)" or "kislev, NO_ROOM".
  // The moves of the game that can be given now, without overrides or the likes of `note`.
  Lines Verbs(const std::string& who) const;
  Lines Choices(const std::string& who, const std::string& line, const std::string& key) const;

  // The log. These tell of the last entry, passing over a rotation of the seeds, or of a sealed
  // order that was drafted since. `who` sees only what they may.
  int64_t Head() const;
  std::string Told(const std::string& who = "referee") const;
  Lines Kinds(const std::string& who = "referee") const;  // Of its events: "move-rolled".
  Lines Rolls(const std::string& who = "referee") const;  // "turn 1 / cp / chaos: 2"
  // Its events of one type, such as storm::v1::MoveRolled.
  template <typename Event>
  std::vector<Event> Events(const std::string& who = "referee") const {
    std::vector<Event> events;
    CopyEvents(who, Event::default_instance(), [&]() -> auto& { return events.emplace_back(); });
    return events;
  }

  // What the audit finds in a copy with one entry rewritten and the chain worked out afresh to hide
  // it. Each fault is "check #entry account". Taking the copy adds a record to the log.
  Lines FaultsOfForgery(int64_t entry, const std::function<void(v1::Entry&)>& forge) const;

  // The API's own messages, for all else. Include muster/ledger.h to use them.
  Session As(const std::string& who) const;
  v1::View View(const std::string& who = "referee") const;
  v1::Form Form(const std::string& who, const std::string& line) const;
  v1::ShownEntry LastEntry(const std::string& who = "referee") const;

 private:
  struct Server;

  void CopyEvents(const std::string& who, const google::protobuf::Message& type,
                  const std::function<google::protobuf::Message&()>& next) const;

  std::unique_ptr<Server> server_;
  std::map<std::string, std::string> tokens_;
};

}  // namespace muster::test

#include "bench/tape.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <ranges>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "bench/rig/child.h"
#include "crypto/crypto.h"
#include "formats/archive.h"
#include "muster/v1/entry.pb.h"
#include "rules/rulebook.h"
#include "sim/players/form_filler.h"
#include "sim/players/verb_picker.h"

namespace muster::bench {
namespace {

absl::StatusOr<sim::Setup> WithEveryModule(const std::string& id) {
  std::vector<std::string> ids;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    if (preset.id != id) {
      ids.push_back(preset.id);
      continue;
    }
    sim::Setup setup{.preset = id, .modules = preset.modules};
    if (id == "hex-conquest") setup.settings = {"turn_limit=0"};
    if (id == "storm-of-chaos") setup.settings = {"victory_percent=100"};
    return setup;
  }
  return absl::NotFoundError("there is no preset " + id + "; try " + absl::StrJoin(ids, ", "));
}

void Append(v1::Entry entry, Archive& copy) {
  entry.set_number(std::ssize(copy.entries) + 1);
  copy.entries.emplace_back(entry.SerializeAsString());
  copy.fingerprint = Sha256(copy.fingerprint + Sha256(copy.entries.back().view()));
}

// A roll that was made in a void entry is repeated, whatever the seeds have become. Each entry
// holds whole turns, and is kept small, since the server parses it to find a roll.
void AddVoidRolls(const std::vector<v1::ShownEntry>& timeline, Archive& start_archive) {
  constexpr int kEnoughRolls = 100;
  v1::Entry rolled;
  rolled.set_turn(timeline.front().turn());
  v1::Entry rewound = rolled;
  rolled.mutable_play()->set_parent(1);
  int turn = 0;
  for (const v1::ShownEntry& entry : timeline | std::views::drop(1)) {
    if (std::exchange(turn, entry.turn()) != entry.turn() &&
        rolled.play().rolls_size() >= kEnoughRolls) {
      Append(rolled, start_archive);
      rolled.mutable_play()->clear_rolls();
      rolled.mutable_play()->set_parent(std::ssize(start_archive.entries));
    }
    for (v1::Roll roll : entry.rolls()) {
      roll.set_source(v1::ROLL_SOURCE_TYPED);
      roll.clear_repeats();
      *rolled.mutable_play()->add_rolls() = std::move(roll);
    }
  }
  Append(std::move(rolled), start_archive);
  rewound.mutable_record()->mutable_rewound()->set_from(std::ssize(start_archive.entries));
  rewound.mutable_record()->mutable_rewound()->set_to(1);
  Append(std::move(rewound), start_archive);
}

class TapeRecorder {
 public:
  TapeRecorder(sim::SimCampaign& campaign, Submitter submitter, uint64_t seed)
      : campaign_(campaign), random_(seed) {
    tape_.submitter = submitter;
  }

  absl::StatusOr<Tape> Record(size_t commands) {
    constexpr size_t kTriesForACommand = 2;
    RETURN_IF_ERROR(Begin());
    for (size_t tries = 0; tape_.commands.size() < commands; ++tries) {
      RETURN_IF_ERROR(CheckInterrupt());
      if (tries > kTriesForACommand * std::max<size_t>(farthest_, tape_.commands.size()) + 100) {
        return absl::OutOfRangeError(
            absl::StrCat("the campaign will not last beyond ", farthest_, " commands"));
      }
      if (tries % 1'000 == 999 && isatty(STDERR_FILENO) != 0) {
        std::cerr << "  Recorded " << tape_.commands.size() << " of " << commands << " \r";
      }
      RETURN_IF_ERROR(PlayOne());
      if (view_.waiting().empty()) RETURN_IF_ERROR(GoBack());
    }
    ASSIGN_OR_RETURN(const sim::Observation observation, campaign_.Observe());
    tape_.totals = observation.totals;
    ASSIGN_OR_RETURN(const std::vector<v1::ShownEntry> timeline, campaign_.Timeline());
    AddVoidRolls(timeline, start_archive_);
    ASSIGN_OR_RETURN(tape_.start_archive, WriteArchive(start_archive_));
    ASSIGN_OR_RETURN(const Archive end_archive, campaign_.ExportArchive());
    ASSIGN_OR_RETURN(tape_.end_archive, WriteArchive(end_archive));
    return std::move(tape_);
  }

 private:
  absl::Status Begin() {
    for (const sim::Member& member : campaign_.members()) {
      ASSIGN_OR_RETURN(const auto campaign, member.session.GetCampaign({}));
      tape_.members.push_back(campaign.caller());
    }
    ASSIGN_OR_RETURN(start_archive_, campaign_.ExportArchive());
    ASSIGN_OR_RETURN(view_, campaign_.View());
    return absl::OkStatus();
  }

  absl::Status PlayOne() {
    constexpr int kMostSeats = 8;
    ASSIGN_OR_RETURN(sim::Intent intent, picker_.Choose(view_));
    while (intent.form.verb() == "join" && view_.seats_size() >= kMostSeats) {
      ASSIGN_OR_RETURN(intent, picker_.Choose(view_));
    }
    ASSIGN_OR_RETURN(sim::Filled filled, filler_.Fill(*intent.giver, intent.form));
    if (tape_.submitter == Submitter::kReferee && filled.giver != &campaign_.referee()) {
      filled.command.set_seat(filled.giver->seat);
      filled.giver = &campaign_.referee();
    }
    v1::SubmitRequest request;
    *request.add_submissions()->mutable_order() = filled.command;
    ASSIGN_OR_RETURN(const v1::SubmitResponse reply, filled.giver->session.Submit(request));
    const sim::Written& written = reply.entries();
    tape_.commands.push_back({static_cast<size_t>(filled.giver - campaign_.members().data()),
                              std::move(filled.command), written[0].draft() ? 0 : 1});
    if (written[0].turn() > view_.turn()) turns_[tape_.commands.size() - 1] = written[0].parent();
    *view_.mutable_waiting() = reply.waiting();
    view_.set_turn(written.rbegin()->turn());
    // A whole view lists all of the past, so a long campaign can afford one only now and then.
    if (tape_.commands.size() % (tape_.commands.size() / 500 + 1) == 0) {
      ASSIGN_OR_RETURN(view_, campaign_.View());
    }
    return absl::OkStatus();
  }

  // Twice as far each time, until play gets clear of the place where it kept ending. It goes back
  // to before a turn began, where no seat has a draft.
  absl::Status GoBack() {
    const size_t reached = tape_.commands.size();
    rewind_length_ =
        reached > farthest_ + rewind_length_ || rewind_length_ > reached ? 1 : 2 * rewind_length_;
    farthest_ = rewind_length_ == 1 ? reached : std::max(farthest_, reached);
    const auto turn = std::prev(turns_.upper_bound(reached - std::min(rewind_length_, reached)));
    const size_t kept = turn->first;
    v1::RewindRequest request;
    request.set_to_entry(turn->second);
    request.set_reason("It ended too soon");
    RETURN_IF_ERROR(campaign_.referee().session.Rewind(request).status());
    tape_.commands.resize(kept);
    turns_.erase(std::next(turn), turns_.end());
    ASSIGN_OR_RETURN(view_, campaign_.View());
    return absl::OkStatus();
  }

  sim::SimCampaign& campaign_;
  sim::Random random_;
  v1::View view_;
  sim::FormFiller filler_{view_, random_};
  sim::VerbPicker picker_{campaign_, random_, /*quiet_referee=*/false};
  Tape tape_;
  Archive start_archive_;
  // The play entry before the first command, and before each that began a turn, by the command's
  // index.
  std::map<size_t, int64_t> turns_ = {{0, 1}};
  size_t farthest_ = 0;
  size_t rewind_length_ = 1;
};

}  // namespace

absl::StatusOr<Tape> RecordTape(const std::string& preset, Submitter submitter, int commands,
                                uint64_t seed) {
  ASSIGN_OR_RETURN(const sim::Setup setup, WithEveryModule(preset));
  // The biases of some seeds end every campaign early, so another seed is tried.
  constexpr int kMostSeeds = 20;
  absl::StatusOr<Tape> tape = absl::OutOfRangeError("");
  for (int i = 0; i < kMostSeeds && absl::IsOutOfRange(tape.status()); ++i, seed += 1'000) {
    ASSIGN_OR_RETURN(const auto campaign, sim::SimCampaign::Create(rules::BuiltIn(), setup, seed));
    tape = TapeRecorder(*campaign, submitter, seed).Record(commands);
  }
  return tape;
}

}  // namespace muster::bench

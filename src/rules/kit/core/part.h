// A game is put together from parts: one rule system, battle reporting, and any modules.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/settings.h"
#include "base/state_codec.h"
#include "muster/game.h"
#include "muster/refusal.h"
#include "rules/kit/hooks/hooks.h"

namespace muster::rules {

class Parts;
class GameUpdate;
class GameView;
struct Verb;

// Something that a command can name.
struct Name {
  std::string id;
  std::string name;
  std::string place;  // Where it is on the map, if anywhere.
  v1::Audience audience = Everyone();
};

using Discrepancies = std::vector<Discrepancy>;
using Sentences = std::vector<std::string>;

// A part owns one section of the settings, one `Event` message, the state that those events build,
// and some verbs. Derive from PartBase.
class Part {
 public:
  virtual ~Part() = default;

  virtual std::unique_ptr<Part> Clone() const = 0;
  virtual bool Equals(const Part& other) const = 0;
  virtual void AddTo(Hooks& hooks) const = 0;
  virtual void Save(StateWriter& out) const = 0;
  virtual void Load(StateReader& in) = 0;
  // `other` is of the same type.
  virtual void TakeStateOf(const Part& other) = 0;

  // Takes its section of `settings`. `CheckSettings` then says whether play is possible under it.
  virtual absl::Status Configure(const v1::Settings& settings) = 0;
  virtual absl::Status CheckSettings(const v1::Settings& settings) const = 0;
  // Whether the game so far can go on under `changed`, which have passed that check.
  virtual absl::Status CheckChange(const v1::Settings& /*changed*/) const {
    return absl::OkStatus();
  }
  // The same for a change by one of the game's own verbs, which may add what the start fixes.
  virtual absl::Status CheckOwnChange(const v1::Settings& changed) const {
    return CheckChange(changed);
  }
  // The same as CheckChange, for a part that must look at the books or at another part.
  virtual absl::Status CheckChangeIn(const GameView& /*game*/,
                                     const v1::Settings& /*changed*/) const {
    return absl::OkStatus();
  }

  // Whether a referee may post to a holding that is in use.
  virtual absl::Status CheckAdjustment(const GameView& /*game*/,
                                       const v1::Adjust& /*adjust*/) const {
    return absl::OkStatus();
  }

  // Whether each army must have an account, which its losses come off.
  virtual bool NeedsArmyAccounts() const { return false; }

  // Its `Event` message, which is the only kind that the next two are given.
  virtual const google::protobuf::Descriptor* event_type() const = 0;
  virtual absl::Status Apply(const google::protobuf::Message& event, int turn) = 0;
  virtual Description Describe(const google::protobuf::Message& event,
                               const GameView& game) const = 0;

  virtual std::vector<Verb> Verbs(const Parts& parts) const = 0;

  // For a rule system whose settings declare verbs: a text that changes whenever its verbs do.
  virtual std::string DeclaredVerbs() const { return ""; }
  // For a rule system: the verbs of other parts that it has no use for, or has its own version of.
  virtual std::vector<std::string> VerbsLeftOut() const { return {}; }
  // The things that a field marked `(muster.v1.names) = kind` can name.
  virtual std::vector<Name> Names(const GameView& /*game*/, const std::string& /*kind*/) const {
    return {};
  }

  // What `typed` means, for things that go by a pattern and not by a list. Nothing if it does not
  // know that kind.
  virtual std::optional<absl::StatusOr<Name>> ResolveName(const GameView& /*game*/,
                                                          const std::string& /*kind*/,
                                                          const std::string& /*typed*/) const {
    return std::nullopt;
  }
  // Lets it refuse any part's verb.
  virtual absl::Status Permit(const GameView& /*game*/, const Verb& /*verb*/) const {
    return absl::OkStatus();
  }
  // Whether its verb `reopen` would have some seat make a secret choice again.
  virtual bool CanReopen() const { return false; }

  // These are as in Game.
  virtual std::string SealedPhase(const std::string& /*seat*/) const { return ""; }
  virtual std::vector<v1::Order> Withdrawals(const std::string& /*seat*/) const { return {}; }
  virtual void Start(GameUpdate& /*update*/) const {}
  virtual void Render(const GameView& game, v1::View& view) const = 0;
  virtual void RenderWaiting(const GameView& /*game*/, v1::View& /*view*/) const {}
  virtual std::vector<v1::Balance> Holdings(const GameView& /*game*/) const { return {}; }
  virtual Discrepancies AuditEvent(const GameView& /*game*/, const v1::PlayEvent& /*event*/) const {
    return {};
  }
  virtual Discrepancies AuditState(const GameView& /*game*/) const { return {}; }
};

// The section of `settings` that is a `Section`.
template <typename Section>
absl::StatusOr<Section> SectionOf(const v1::Settings& settings) {
  Section section;
  for (const google::protobuf::Any& packed : settings.sections()) {
    if (packed.UnpackTo(&section)) return section;
  }
  return Invalid("BAD_SETTING", "the settings have no ", Section::descriptor()->full_name());
}

// The plumbing of a part. `State` is a value type with ==, which base/state_codec.h can save.
// `Self` also derives from each hook that it answers, and supplies:
//
//   static void ApplyEvent(const Event& event, int turn, State& state);
//   static Description DescribeEvent(const Event& event, const GameView& game);
//
// `ApplyEvent` sees no settings, so that no change to them can alter what an old event did.
template <typename Self, typename Settings, typename Event, typename State>
class PartBase : public Part {
 public:
  const Settings& settings() const { return *settings_; }
  const State& state() const { return state_; }

  std::unique_ptr<Part> Clone() const final {
    return std::make_unique<Self>(static_cast<const Self&>(*this));
  }

  bool Equals(const Part& other) const final {
    const auto* same = dynamic_cast<const Self*>(&other);
    return same != nullptr && state_ == same->state();
  }

  void AddTo(Hooks& hooks) const final { hooks.Add(static_cast<const Self&>(*this)); }

  absl::Status Configure(const v1::Settings& settings) override {
    absl::StatusOr<Settings> section = SectionOf<Settings>(settings);
    if (!section.ok()) return section.status();
    settings_ = std::make_shared<const Settings>(*std::move(section));
    return absl::OkStatus();
  }

  void Save(StateWriter& out) const final {
    out.CountHeap(sizeof(Self));
    out(state_);
  }
  void Load(StateReader& in) final { in(state_); }
  void TakeStateOf(const Part& other) final { state_ = static_cast<const Self&>(other).state(); }

  const google::protobuf::Descriptor* event_type() const final { return Event::descriptor(); }

  absl::Status Apply(const google::protobuf::Message& message, int turn) final {
    const auto& event = static_cast<const Event&>(message);
    if (event.kind_case() == Event::KIND_NOT_SET) {
      return Refuse("UNKNOWN_EVENT", "this release does not know one of its ", event.GetTypeName(),
                    " messages");
    }
    Self::ApplyEvent(event, turn, state_);
    return absl::OkStatus();
  }

  Description Describe(const google::protobuf::Message& event, const GameView& game) const final {
    return Self::DescribeEvent(static_cast<const Event&>(event), game);
  }

 protected:
  State& mutable_state() { return state_; }

 private:
  friend Self;
  PartBase() = default;

  std::shared_ptr<const Settings> settings_;
  State state_;
};

}  // namespace muster::rules

#include "absl/strings/str_join.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/forms.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

// "army: reikland, middenlanders": how the form can be begun.
std::string FirstChoices(const v1::Form& form) {
  if (form.fields().empty()) return "";
  std::vector<std::string> values;
  for (const v1::Choice& choice : form.fields(0).choices()) {
    if (!choice.has_unavailable()) values.push_back(choice.value());
  }
  return values.empty() ? "" : form.fields(0).key() + ": " + absl::StrJoin(values, ", ");
}

class ActionsCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("--as SEAT", *request_.mutable_seat(), "What a referee may do for this seat");
    parser.Flag("--all", all_, "Also what is not possible now, and why; and the overrides");
    when_.Declare(parser);
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListFormsResponse>(request_));
    if (when_.is_now()) client.ShowedPart();
    v1::ListFormsResponse shown;
    for (const v1::Form& form : reply.forms()) {
      if (all_ || (!form.has_unavailable() && !form.override())) *shown.add_forms() = form;
    }
    if (client.json()) return client.PrintJson(shown);

    Output& out = client.out();
    std::vector<std::string> any_time;
    for (const v1::Form& form : shown.forms()) {
      !all_&& form.role() == v1::FORM_ROLE_ANY_TIME ? any_time.push_back(form.verb())
                                                    : Print(form, out);
    }
    const bool has_move = std::ssize(any_time) < shown.forms_size();
    if (!has_move) out.PrintWrapped("You have no move to make just now.");
    if (!any_time.empty()) out.PrintHanging("At any time: ", absl::StrJoin(any_time, ", "));
    if (!has_move) {
      out.Print({{"Try: ", Style::kBold}, "muster status, or muster actions --all to see why"});
    } else if (out.is_terminal()) {
      out.PrintWrapped(
          {"For costs and odds: muster do VERB --help. Leave out a field to be asked for it.",
           Style::kDim});
    }
    return absl::OkStatus();
  }

 private:
  static void Print(const v1::Form& form, Output& out) {
    const bool open = !form.has_unavailable();
    out.Print({{(form.override() ? "muster override " : "muster do ") + Synopsis(form),
                open ? Style::kGreen : Style::kDim}});
    if (!open)
      return out.PrintHanging("    ",
                              {"Not now: " + CauseText(form.unavailable()) + ".", Style::kDim});
    for (const std::string& line : {form.help(), CostAndOdds(form), FirstChoices(form)}) {
      if (!line.empty()) out.PrintHanging("    ", line);
    }
  }

  v1::ListFormsRequest request_;
  MomentOption when_;
  bool all_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeActions() { return std::make_unique<ActionsCommand>(); }

}  // namespace muster::cli

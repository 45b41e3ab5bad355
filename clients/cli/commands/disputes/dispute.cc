#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "muster/v1/dispute_service.pb.h"
#include "text/names.h"

namespace muster::cli {
namespace {

// The text of a remark in a dispute: the last argument or, as for a correction, --reason.
class RemarkOptions {
 public:
  void Declare(ArgParser& parser, const std::string& help) {
    const auto text = parser.Text("TEXT", text_, help);
    parser.Text("--reason TEXT", text_, "The same, as an option").Excludes(text);
    attach_.Declare(parser);
  }

  template <typename Reply, typename Request>
  absl::Status Send(Request request, Client& client) const {
    request.set_text(text_);
    RETURN_IF_ERROR(attach_.ReadInto(*request.mutable_files()));
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const Reply reply, client.Call<Reply>(request));
    return PrintWritten(reply, client);
  }

 private:
  std::string text_;
  AttachOption attach_;
};

class DisputeOpenCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    const auto entry = parser.Number("--entry ENTRY", entry_, "Against one entry");
    const auto turn = parser.Number("--turn N", turn_, "Against a turn").Excludes(entry);
    parser.Text("--account ACCOUNT", account_, "Against an account").Excludes(entry).Excludes(turn);
    remark_.Declare(parser, "The complaint");
    parser.Example("muster dispute open --account reserve:chaos \"My reserve is 175 short\"");
  }

  absl::Status Run(Client& client) override {
    v1::OpenDisputeRequest request;
    if (entry_) request.mutable_subject()->set_entry(*entry_);
    if (turn_) request.mutable_subject()->set_turn(*turn_);
    if (!account_.empty()) request.mutable_subject()->set_account(account_);
    if (!request.has_subject())
      return BadUsage("a dispute is against an --entry, a --turn or an --account");
    return remark_.Send<v1::OpenDisputeResponse>(request, client);
  }

 private:
  std::optional<int64_t> entry_;
  std::optional<int32_t> turn_;
  std::string account_;
  RemarkOptions remark_;
};

class DisputeCommentCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("DISPUTE", *request_.mutable_dispute(), "Its id, or its number").Required();
    remark_.Declare(parser, "The comment");
    parser.Example("muster dispute comment 1 \"The score sheet\" --attach sheet.jpg");
  }

  absl::Status Run(Client& client) override {
    return remark_.Send<v1::CommentOnDisputeResponse>(request_, client);
  }

 private:
  v1::CommentOnDisputeRequest request_;
  RemarkOptions remark_;
};

class DisputeRuleCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("DISPUTE", *request_.mutable_dispute(), "Its id, or its number").Required();
    parser.Number("--correction ENTRY", correction_, "The entry that put the matter right");
    remark_.Declare(parser, "The ruling");
    parser.Example("muster dispute rule 1 \"Upheld\" --correction 42");
  }

  absl::Status Run(Client& client) override {
    request_.set_correction(correction_.value_or(0));
    return remark_.Send<v1::RuleOnDisputeResponse>(request_, client);
  }

 private:
  v1::RuleOnDisputeRequest request_;
  std::optional<int64_t> correction_;
  RemarkOptions remark_;
};

Span StateOf(const v1::Dispute& dispute) {
  if (!dispute.has_ruling()) return {"open", Style::kRed};
  return dispute.correction() == 0 ? "ruled" : "corrected by " + Numbered(dispute.correction());
}

class DisputeListCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Flag("--open", only_open_, "Leave out those that have been ruled on");
    format_.Declare(parser);
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::ListDisputesRequest request;
    request.set_only_open(only_open_);
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListDisputesResponse>(request));
    TablePrinter printer({"dispute", "against", "by", "state", "complaint"});
    for (const v1::Dispute& dispute : reply.disputes()) {
      const Span state = StateOf(dispute);
      printer.Add({dispute.id(), SubjectText(dispute), ActorName(dispute.complaint().actor()),
                   TableCell(state.text, state.style), dispute.complaint().text()});
    }
    return format_.Print(printer, reply, client);
  }

 private:
  bool only_open_ = false;
  FormatOption format_;
};

class DisputeShowCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("DISPUTE", id_, "Its id, or its number").Required();
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(auto reply, client.Call<v1::ListDisputesResponse>(v1::ListDisputesRequest()));
    for (v1::Dispute& dispute : *reply.mutable_disputes()) {
      if (!SameName(dispute.id(), id_) && !SameName(dispute.id(), "dispute-" + id_)) continue;
      v1::ListCommentsRequest request;
      request.set_dispute(dispute.id());
      ASSIGN_OR_RETURN(const auto thread, client.Call<v1::ListCommentsResponse>(request));
      *dispute.mutable_comments() = thread.comments();
      if (client.json()) return client.PrintJson(dispute);
      Output& out = client.out();
      out.Print({{dispute.id(), Style::kBold},
                 ", against " + SubjectText(dispute) + ": ",
                 StateOf(dispute)});
      Print("complains", dispute.complaint(), out);
      for (const v1::Remark& comment : dispute.comments()) Print("comments", comment, out);
      if (dispute.has_ruling()) Print("rules", dispute.ruling(), out);
      return absl::OkStatus();
    }
    return Unknown("UNKNOWN_NAME", "there is no dispute called \"" + id_ + "\"")
        .Try("muster dispute list");
  }

 private:
  static void Print(const std::string& act, const v1::Remark& remark, Output& out) {
    out.Print({{Numbered(remark.entry()) + "  ", Style::kYellow},
               ActorName(remark.actor()) + " " + act,
               {", " + TimeText(remark.time()), Style::kDim}});
    out.PrintHanging("    ", remark.text());
    for (const v1::Attachment& file : remark.attachments())
      out.PrintHanging({"    file: ", Style::kDim}, AttachmentText(file));
  }

  std::string id_;
};

}  // namespace

std::unique_ptr<Command> MakeDisputeOpen() { return std::make_unique<DisputeOpenCommand>(); }
std::unique_ptr<Command> MakeDisputeComment() { return std::make_unique<DisputeCommentCommand>(); }
std::unique_ptr<Command> MakeDisputeRule() { return std::make_unique<DisputeRuleCommand>(); }
std::unique_ptr<Command> MakeDisputeList() { return std::make_unique<DisputeListCommand>(); }
std::unique_ptr<Command> MakeDisputeShow() { return std::make_unique<DisputeShowCommand>(); }

}  // namespace muster::cli

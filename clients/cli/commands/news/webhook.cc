#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/input/files.h"
#include "muster/v1/notification_service.pb.h"
#include "text/english.h"
#include "text/proto_names.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

TableCell StateOf(const v1::Webhook& webhook) {
  if (webhook.paused()) return {"paused: " + webhook.failure(), Style::kRed};
  if (!webhook.failure().empty()) return {"failing: " + webhook.failure(), Style::kYellow};
  if (webhook.skipped() > 0)
    return {"working, but refused " + Count(webhook.skipped(), "message"), Style::kYellow};
  return webhook.has_delivered() ? "working" : "nothing sent yet";
}

class WebhookAddCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("URL", url_, "It is a secret; without it, read from standard input");
    parser.OneOf("--as FORMAT", format_, {"discord", "json"},
                 "What to send, if the address does not show it");
    parser.Example("muster webhook add");
  }

  absl::Status Run(Client& client) override {
    if (url_.empty() || url_ == "-") {
      ASSIGN_OR_RETURN(
          url_, client.console().interactive() ? client.console().Ask("address>") : ReadInput("-"));
    }
    v1::AddWebhookRequest request;
    request.set_url(ValidUtf8(url_));
    if (format_ == "discord") request.set_format(v1::WEBHOOK_FORMAT_DISCORD);
    if (format_ == "json") request.set_format(v1::WEBHOOK_FORMAT_JSON);
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::AddWebhookResponse>(request));
    if (client.json()) return client.PrintJson(reply);
    const v1::Webhook& webhook = reply.webhook();
    client.out().PrintWrapped(
        absl::StrCat("Webhook ", webhook.number(), " sends the news to ", webhook.host(), "."));
    if (!reply.signing_secret().empty())
      client.out().Print({{"Signed with: ", Style::kBold}, reply.signing_secret()});
    client.out().Print(
        {{"Next: ", Style::kBold}, absl::StrCat("muster webhook test ", webhook.number())});
    return absl::OkStatus();
  }

 private:
  std::string url_;
  std::string format_;
};

class WebhookListCommand : public Command {
 public:
  void Declare(ArgParser& parser) override { format_.Declare(parser); }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ListWebhooksResponse>(v1::ListWebhooksRequest()));
    TablePrinter printer({"webhook", "host", "format", "by", "delivered", "queued", "state"});
    for (const v1::Webhook& webhook : reply.webhooks()) {
      printer.Add({TableCell::Number(webhook.number()), webhook.host(), IdOfEnum(webhook.format()),
                   webhook.added_by(), webhook.has_delivered() ? TimeText(webhook.delivered()) : "",
                   TableCell::Number(webhook.queued()), StateOf(webhook)});
    }
    return format_.Print(printer, reply, client);
  }

 private:
  FormatOption format_;
};

class OneWebhookCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("NUMBER", number_, "As `muster webhook list` gives it").Required();
  }

 protected:
  template <typename Request>
  Request Naming() const {
    Request request;
    request.set_number(number_.value_or(0));
    return request;
  }

 private:
  std::optional<int32_t> number_;
};

class WebhookTestCommand : public OneWebhookCommand {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::TestWebhookResponse>(Naming<v1::TestWebhookRequest>()));
    if (client.json()) return client.PrintJson(reply);
    client.out().PrintWrapped("The test arrived at " + reply.webhook().host() + ".");
    return absl::OkStatus();
  }
};

class WebhookRemoveCommand : public OneWebhookCommand {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::RemoveWebhookResponse>(Naming<v1::RemoveWebhookRequest>()));
    if (client.json()) return client.PrintJson(reply);
    client.out().PrintWrapped("The webhook is removed.");
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> MakeWebhookAdd() { return std::make_unique<WebhookAddCommand>(); }
std::unique_ptr<Command> MakeWebhookList() { return std::make_unique<WebhookListCommand>(); }
std::unique_ptr<Command> MakeWebhookTest() { return std::make_unique<WebhookTestCommand>(); }
std::unique_ptr<Command> MakeWebhookRemove() { return std::make_unique<WebhookRemoveCommand>(); }

}  // namespace muster::cli

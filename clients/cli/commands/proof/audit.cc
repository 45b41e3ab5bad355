#include <algorithm>

#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "muster/v1/ledger_service.pb.h"
#include "text/english.h"

namespace muster::cli {
namespace {

void PrintAuditReport(const v1::AuditReport& report, Output& out) {
  TablePrinter printer({"check", "result", "checked", "claim"});
  for (const v1::AuditCheck& check : report.checks()) {
    const bool failed =
        std::any_of(report.faults().begin(), report.faults().end(),
                    [&](const v1::Fault& fault) { return fault.check() == check.id(); });
    printer.Add({check.id(),
                 failed ? TableCell("FAILED", Style::kRed) : TableCell("ok", Style::kGreen),
                 TableCell::Number(check.checked()), check.claim()});
  }
  printer.Print(out);
  for (const v1::Fault& fault : report.faults()) {
    const std::string account = fault.account().empty() ? "" : " " + fault.account();
    out.PrintHanging({Numbered(fault.entry()) + account + "  ", Style::kRed}, fault.sentence());
  }
}

class AuditCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    client.err().Progress("Reading the whole log again...");
    const auto reply = client.Call<v1::AuditResponse>(v1::AuditRequest());
    client.err().Progress("");
    RETURN_IF_ERROR(reply.status());
    const v1::AuditReport& report = reply->report();
    if (client.json()) {
      RETURN_IF_ERROR(client.PrintJson(report));
    } else {
      PrintAuditReport(report, client.out());
    }
    if (!report.faults().empty()) {
      return CheckFailed("the audit found " + Count(report.faults_size(), "fault"),
                         absl::StrCat("muster show ", report.faults(0).entry()));
    }
    if (client.history_changed()) {
      return CheckFailed("the books agree with the log, but it is not the log that you saw before",
                         "muster trust, once the organiser has explained why");
    }
    if (!client.json()) {
      client.out().PrintWrapped(
          {"Everything agrees, up to " + Numbered(report.head().number()) + ".", Style::kGreen});
    }
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> MakeAudit() { return std::make_unique<AuditCommand>(); }

}  // namespace muster::cli

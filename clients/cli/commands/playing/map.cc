#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/map/territory_map.h"
#include "cli/output/table.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

void PrintPlaces(const v1::View& view, Output& out) {
  TablePrinter printer({"place", "kind", "owner", "badge", "routes", "notes"});
  for (const v1::Place& place : view.map().places()) {
    std::vector<std::string> routes;
    for (const v1::Link& link : view.map().links()) {
      if (link.from() != place.id() && link.to() != place.id()) continue;
      routes.push_back(absl::StrCat(link.from() == place.id() ? link.to() : link.from(),
                                    link.kind().empty() ? "" : " ", link.kind(),
                                    link.badge().empty() ? "" : " ", link.badge()));
    }
    const std::string kind = place.kind() + (place.site().empty() ? "" : ", " + place.site());
    printer.Add({place.id(), kind, TableCell(place.owner(), SeatStyle(view.seats(), place.owner())),
                 place.badge(), absl::StrJoin(routes, ", "), absl::StrJoin(place.notes(), "; ")});
  }
  printer.Print(out);
}

class MapCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    when_.Declare(parser);
    DeclareSeenBy(parser, *request_.mutable_seen_by());
    parser.Flag("--list", list_, "List each place's routes and specials, and draw nothing");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(request_));
    if (when_.is_now()) client.ShowedPart(reply.view().entry());
    if (client.json()) return client.PrintJson(reply.view().map());
    if (reply.view().map().places().empty()) {
      client.out().PrintWrapped("This game has no map.");
    } else if (list_) {
      PrintPlaces(reply.view(), client.out());
    } else {
      DrawMap(reply.view(), client.out());
    }
    return absl::OkStatus();
  }

 private:
  MomentOption when_;
  v1::GetViewRequest request_;
  bool list_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeMap() { return std::make_unique<MapCommand>(); }

}  // namespace muster::cli

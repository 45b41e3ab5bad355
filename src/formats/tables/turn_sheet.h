// A turn sheet: a CSV of the orders that were given on paper, and the real dice rolled for them.
//
//   seat,verb,army,to,dice,note
//   chaos,move,swords-of-chaos,praag,4,
//
// Every other column is a field of some verb, and is left blank in the rows of the others.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "muster/v1/file_service.pb.h"
#include "muster/v1/settings.pb.h"

namespace muster {

// Previews a batch, as Session::Submit does.
using TryOrders = std::function<absl::StatusOr<v1::SubmitResponse>(const v1::SubmitRequest&)>;

// Answers FileService.ReadTurnSheet. The verbs are those of the sections of `settings`.
v1::ReadTurnSheetResponse ReadTurnSheet(const v1::ReadTurnSheetRequest& request,
                                        const v1::Settings& settings, const TryOrders& try_orders);

// With a column for each field that two or more of the verbs have.
v1::Template TurnSheetTemplate(const v1::Settings& settings);

}  // namespace muster

// A view's map as a drawing.
#pragma once

#include "cli/output/console.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// Draws the places and the ways between them, then a key. A label that finds no room is listed
// under the drawing, so nothing is lost on a crowded map or in a narrow terminal.
void DrawMap(const v1::View& view, Output& out);

}  // namespace muster::cli

// The server's forms as help. They are all that the client knows of any verb.
#pragma once

#include <string>

#include "cli/output/entries.h"
#include "muster/v1/form.pb.h"

namespace muster::cli {

// "move army= to= [free=]".
std::string Synopsis(const v1::Form& form);

// "Praag, 1 CP, needs 3+ (67%)". The label is left out if it only respells the value.
std::string ChoiceNotes(const v1::Choice& choice);
// "It costs 2 gold and needs 7+ (58%)." Empty if the form tells neither.
std::string CostAndOdds(const v1::Form& form);
// If the field holds a destination, the way there: "0202 → 0303 → 0304: 1 MP, 0 EP".
std::string ChosenPath(const v1::Field& field);

// What may be typed, when there is no list of choices: "0 to 2,000". It may be empty.
std::string RangeText(const v1::Field& field);

// A line for each verb that is an override, or for each that is not.
void PrintVerbs(const Repeated<v1::Form>& forms, bool overrides, Output& out);

// One verb, with each field and the choices that it has now.
void PrintForm(const v1::Form& form, Output& out);
void PrintForm(const v1::Form& form, const std::string& heading, Output& out);

}  // namespace muster::cli

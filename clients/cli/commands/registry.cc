#include "cli/commands/registry.h"

namespace muster::cli {

const std::vector<CommandGroup>& CommandGroups() {
  static const auto& groups = *new std::vector<CommandGroup>{
      {"Joining",
       {
           {"login", MakeLogin, "Log in with a link from your organiser"},
           {"join", MakeJoin, "Ask for a seat, with an open invitation"},
           {"logout", MakeLogout, "Forget the token in use, and the owner's"},
           {"campaigns", MakeCampaigns, "List the campaigns that you can open"},
           {"use", MakeUse, "Switch to another campaign"},
           {"completion", MakeCompletion, "Print the script that makes Tab complete in your shell"},
       }},
      {"Playing",
       {
           {"status", MakeStatus, "Where things stand, and who must act"},
           {"map", MakeMap, "Draw the map"},
           {"actions", MakeActions, "What you may do now"},
           {"do", MakeDo, "Give a command"},
           {"undo", MakeUndo, "Take back the latest entry or amendment"},
           {"redo", MakeRedo, "Bring back what was last undone or rewound"},
           {"table", MakeTable, "Print one table of the game"},
           {"settings", MakeSettings, "Print the campaign's settings as TOML"},
       }},
      {"History",
       {
           {"log", MakeLog, "List the entries"},
           {"show", MakeShow, "One entry, with its dice and postings"},
           {"attachment", MakeAttachment, "Save a file that came with an entry"},
           {"withdraw-file", MakeWithdrawFile, "Erase a file that came with an entry"},
           {"watch", MakeWatch, "Print each entry as it is made"},
           {"replay", MakeReplay, "Go through a turn, entry by entry"},
           {"diff", MakeDiff, "Compare two moments: the game and every account"},
           {"bulletin", MakeBulletin, "Write a turn up, to paste into a chat or a forum"},
       }},
      {"Books",
       {
           {"reserves", MakeReserves, "Every reserve and army total"},
           {"balance", MakeBalance, "One account's total, as a bare number"},
           {"statement", MakeStatement, "Each posting to an account, with the running balance"},
       }},
      {"Proof",
       {
           {"audit", MakeAudit, "Read the whole log again, and check the books"},
           {"head", MakeHead, "The last entry's number, and the fingerprint"},
           {"digest", MakeDigest, "A hash of the position, equal for equal positions"},
           {"trust", MakeTrust, "Accept a history that has changed since you saw it"},
           {"dice report", MakeDiceReport, "Each seat's rolls against what fair dice give"},
           {"dice rotate", MakeDiceRotate, "Reveal the dice seed, and start on a new one"},
           {"dice verify", MakeDiceVerify, "Work out the server's rolls again, on this machine"},
       }},
      {"Disputes",
       {
           {"dispute open", MakeDisputeOpen, "Complain about an entry, a turn or an account"},
           {"dispute comment", MakeDisputeComment, "Add a comment or evidence"},
           {"dispute rule", MakeDisputeRule, "End a dispute with a ruling"},
           {"dispute list", MakeDisputeList, "List the disputes"},
           {"dispute show", MakeDisputeShow, "All that was said in one dispute"},
       }},
      {"Corrections",
       {
           {"rewind", MakeRewind, "Go back, to play again from there"},
           {"amend", MakeAmend, "Change, drop or insert past commands, and keep later play"},
           {"adjust", MakeAdjust, "Add to an account or take from it, from now on"},
           {"override", MakeOverride, "Change the game itself, from now on"},
           {"set", MakeSet, "Change settings, from now on"},
       }},
      {"Organising",
       {
           {"presets", MakePresets, "List the built-in settings"},
           {"preset", MakePreset, "Print one as TOML, to edit"},
           {"rules check", MakeRulesCheck, "Find the mistakes in a rules file, by playing it"},
           {"new", MakeNew, "Start a campaign"},
           {"invite", MakeInvite, "Make a link for a player, referee or spectator"},
           {"admit", MakeAdmit, "Let in people who have asked for a seat"},
           {"members", MakeMembers, "List who has been invited"},
           {"rename member", MakeRenameMember, "Change your name, or as a referee anyone's"},
           {"rename campaign", MakeRenameCampaign, "Change the campaign's name"},
           {"revoke", MakeRevoke, "End a member's token"},
           {"confirm-members", MakeConfirmMembers, "After a restore, let the tokens work again"},
           {"unseal", MakeUnseal, "As a playing referee, see every secret for this turn"},
           {"close", MakeClose, "End the campaign, as finished or as moved"},
           {"delete", MakeDelete, "Erase a campaign from the server, as its owner"},
           {"fork", MakeFork, "Make a what-if copy"},
           {"export", MakeExport, "Write the campaign to a file"},
           {"import", MakeImport, "Restore a campaign from an archive"},
       }},
      {"Rosters and spreadsheets",
       {
           {"roster import", MakeRosterImport, "File a roster from an army builder or a CSV"},
           {"roster show", MakeRosterShow, "Print an army's roster"},
           {"template", MakeTemplate, "Print a CSV to fill in, for any table that Muster reads"},
       }},
      {"Scenarios",
       {
           {"scenario new", MakeScenarioNew, "Play a battle as a scenario, and invite its players"},
           {"scenario list", MakeScenarioList, "List the scenarios of a battle"},
           {"scenario report", MakeScenarioReport, "Report a battle by its scenario's result"},
           {"briefing", MakeBriefing,
            "Print the rules that a scenario's players need at the table"},
       }},
      {"Hosting", {{"backup", MakeBackup, "Copy the whole server, while it runs"}}},
  };
  return groups;
}

}  // namespace muster::cli

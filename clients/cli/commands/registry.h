// Every command, in the order that the help lists them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"

namespace muster::cli {

struct CommandInfo {
  std::string name;
  std::unique_ptr<Command> (*make)();
  std::string summary;
};

// A heading of `muster --help`. Each has a folder beside this file.
struct CommandGroup {
  std::string title;
  std::vector<CommandInfo> commands;
};

const std::vector<CommandGroup>& CommandGroups();

std::unique_ptr<Command> MakeActions();
std::unique_ptr<Command> MakeAdjust();
std::unique_ptr<Command> MakeAdmit();
std::unique_ptr<Command> MakeAmend();
std::unique_ptr<Command> MakeAttachment();
std::unique_ptr<Command> MakeAudit();
std::unique_ptr<Command> MakeBackup();
std::unique_ptr<Command> MakeBackups();
std::unique_ptr<Command> MakeBalance();
std::unique_ptr<Command> MakeBotAllow();
std::unique_ptr<Command> MakeBotStop();
std::unique_ptr<Command> MakeBriefing();
std::unique_ptr<Command> MakeBulletin();
std::unique_ptr<Command> MakeCampaigns();
std::unique_ptr<Command> MakeClose();
std::unique_ptr<Command> MakeCompletion();
std::unique_ptr<Command> MakeConfirmMembers();
std::unique_ptr<Command> MakeDelete();
std::unique_ptr<Command> MakeDiceReport();
std::unique_ptr<Command> MakeDiceRotate();
std::unique_ptr<Command> MakeDiceVerify();
std::unique_ptr<Command> MakeDiff();
std::unique_ptr<Command> MakeDigest();
std::unique_ptr<Command> MakeDisputeComment();
std::unique_ptr<Command> MakeDisputeList();
std::unique_ptr<Command> MakeDisputeOpen();
std::unique_ptr<Command> MakeDisputeRule();
std::unique_ptr<Command> MakeDisputeShow();
std::unique_ptr<Command> MakeDo();
std::unique_ptr<Command> MakeExport();
std::unique_ptr<Command> MakeFork();
std::unique_ptr<Command> MakeHead();
std::unique_ptr<Command> MakeImport();
std::unique_ptr<Command> MakeInvite();
std::unique_ptr<Command> MakeJoin();
std::unique_ptr<Command> MakeLog();
std::unique_ptr<Command> MakeLogin();
std::unique_ptr<Command> MakeLogout();
std::unique_ptr<Command> MakeMap();
std::unique_ptr<Command> MakeMembers();
std::unique_ptr<Command> MakeNew();
std::unique_ptr<Command> MakeOverride();
std::unique_ptr<Command> MakePicture();
std::unique_ptr<Command> MakePreset();
std::unique_ptr<Command> MakePresets();
std::unique_ptr<Command> MakePublish();
std::unique_ptr<Command> MakeRedo();
std::unique_ptr<Command> MakeReminders();
std::unique_ptr<Command> MakeRenameCampaign();
std::unique_ptr<Command> MakeRenameMember();
std::unique_ptr<Command> MakeReplay();
std::unique_ptr<Command> MakeReserves();
std::unique_ptr<Command> MakeRevoke();
std::unique_ptr<Command> MakeRewind();
std::unique_ptr<Command> MakeRosterImport();
std::unique_ptr<Command> MakeRosterShow();
std::unique_ptr<Command> MakeRulesCheck();
std::unique_ptr<Command> MakeScenarioList();
std::unique_ptr<Command> MakeScenarioNew();
std::unique_ptr<Command> MakeScenarioReport();
std::unique_ptr<Command> MakeSet();
std::unique_ptr<Command> MakeSettings();
std::unique_ptr<Command> MakeShow();
std::unique_ptr<Command> MakeStatement();
std::unique_ptr<Command> MakeStatus();
std::unique_ptr<Command> MakeTable();
std::unique_ptr<Command> MakeTemplate();
std::unique_ptr<Command> MakeTrust();
std::unique_ptr<Command> MakeUndo();
std::unique_ptr<Command> MakeUnseal();
std::unique_ptr<Command> MakeUse();
std::unique_ptr<Command> MakeWatch();
std::unique_ptr<Command> MakeWebhookAdd();
std::unique_ptr<Command> MakeWebhookList();
std::unique_ptr<Command> MakeWebhookRemove();
std::unique_ptr<Command> MakeWebhookTest();
std::unique_ptr<Command> MakeWithdrawFile();

}  // namespace muster::cli

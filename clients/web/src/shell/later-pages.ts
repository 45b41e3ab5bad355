// What no campaign opens on. It is one bundle, since each further one splits the first load's files.
export { ArmiesPage } from "../armies/armies-page";
export { BattlesPage } from "../battles/battles-page";
export { BooksPage } from "../books/books-page";
export { ChroniclePage } from "../chronicle/chronicle-page";
export { ComparePage } from "../compare/compare-page";
export { DisputesPage } from "../disputes/disputes-page";
export { ForcePage } from "../force/force-page";
export { Reminders } from "../news/reminders";
export { TurnSheet } from "../now/turn-sheet-import";
export { PosterPage } from "../poster/poster-page";
export { ProofPage } from "../proof/proof-page";
export { PublicApp } from "../public/public-app";
export { BackupWarning } from "../setup/daily-backups";
export { ConfirmMembersButton } from "../setup/confirm-members";
export { QrCode } from "../setup/qr-code";
export { SeatRequestsBar } from "../setup/seat-requests";
export { BriefingPage } from "../tabletop/briefing-page";
export { Home, MembersHome } from "./home";

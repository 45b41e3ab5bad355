// The parts of the client that are no part of its first load.
import { useEffect } from "preact/hooks";
import { lazy } from "../ui/lazy";

const pages = () => import("./later-pages");

export const ArmiesPage = lazy(async () => (await pages()).ArmiesPage);
export const BattlesPage = lazy(async () => (await pages()).BattlesPage);
export const BooksPage = lazy(async () => (await pages()).BooksPage);
export const BriefingPage = lazy(async () => (await pages()).BriefingPage);
export const ChroniclePage = lazy(async () => (await pages()).ChroniclePage);
export const ComparePage = lazy(async () => (await pages()).ComparePage);
export const DisputesPage = lazy(async () => (await pages()).DisputesPage);
export const ForcePage = lazy(async () => (await pages()).ForcePage);
export const Home = lazy(async () => (await pages()).Home);
export const MembersHome = lazy(async () => (await pages()).MembersHome);
export const PosterPage = lazy(async () => (await pages()).PosterPage);
export const ProofPage = lazy(async () => (await pages()).ProofPage);
export const PublicApp = lazy(async () => (await pages()).PublicApp);
export const WhoDialog = lazy(async () => (await pages()).WhoDialog, null);
export const AskForSeat = lazy(async () => (await pages()).AskForSeat);
export const AwaitingAdmission = lazy(async () => (await pages()).AwaitingAdmission);
export const TurnedAway = lazy(async () => (await pages()).TurnedAway);
export const BackupWarning = lazy(async () => (await pages()).BackupWarning, null);
export const QrCode = lazy(async () => (await pages()).QrCode);
export const TurnSheet = lazy(async () => (await pages()).TurnSheet);
export const ConfirmMembersButton = lazy(async () => (await pages()).ConfirmMembersButton);
export const SeatRequestsBar = lazy(async () => (await pages()).SeatRequestsBar, null);

const PREFETCH_AFTER_MS = 2000;

/** Fetches them once the first page is up, so that every page opens after the connection drops. */
export function usePrefetch(live: boolean) {
  useEffect(() => {
    if (!live) return;
    // A failure is reported by the page that needs them.
    const timer = setTimeout(() => void pages().catch(() => undefined), PREFETCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [live]);
}

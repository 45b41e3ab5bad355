// The pages, in the order of the menu.
import type { ComponentType } from "preact";
import { Page, TableRole } from "@muster/view_pb";
import type { IconName } from "../art/icons";
import { MapPage } from "../map/map-page";
import { NowPage } from "../now/now-page";
import { StandingsPage } from "../standings/standings-page";
import { TabletopPage } from "../tabletop/tabletop-page";
import { lazy } from "../ui/lazy";
import {
  ArmiesPage,
  BattlesPage,
  BooksPage,
  BriefingPage,
  ChroniclePage,
  ComparePage,
  DisputesPage,
  ForcePage,
  PosterPage,
  ProofPage,
} from "./later";

const SetUpPage = lazy(async () => (await import("../setup/organiser")).SetUpPage);

export interface Route {
  /** The first part of its route. */
  id: IconName;
  title: string;
  /** It is given the rest of the route. */
  page: ComponentType<{ route: string[] }>;
  forReferees?: boolean;
  /** It is shown only if the view lists this. Every campaign has the pages without one. */
  listedAs?: Page;
  /** The table whose title it takes, if the view has it. */
  titledAs?: TableRole;
}

export const ROUTES: [Route, ...Route[]] = [
  { id: "map", title: "Map", page: MapPage, listedAs: Page.MAP },
  { id: "standings", title: "Standings", page: StandingsPage, listedAs: Page.STANDINGS },
  { id: "force", title: "Force", page: ForcePage, listedAs: Page.FORCE },
  { id: "table", title: "Table", page: TabletopPage, listedAs: Page.TABLETOP },
  { id: "briefing", title: "Briefing", page: BriefingPage, listedAs: Page.BRIEFING },
  { id: "now", title: "Now", page: NowPage },
  {
    id: "battles",
    title: "Battles",
    page: BattlesPage,
    listedAs: Page.BATTLES,
    titledAs: TableRole.BATTLES,
  },
  { id: "books", title: "Books", page: BooksPage, listedAs: Page.BOOKS },
  { id: "chronicle", title: "Chronicle", page: ChroniclePage },
  { id: "disputes", title: "Disputes", page: DisputesPage },
  { id: "armies", title: "Armies", page: ArmiesPage, listedAs: Page.ARMIES },
  { id: "poster", title: "Poster", page: PosterPage, listedAs: Page.POSTER },
  { id: "compare", title: "Compare", page: ComparePage },
  { id: "proof", title: "Proof", page: ProofPage },
  { id: "setup", title: "Set-up", page: SetUpPage, forReferees: true },
];

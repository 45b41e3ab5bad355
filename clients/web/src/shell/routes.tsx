// The pages, in the order of the menu.
import type { ComponentType } from "preact";
import type { View } from "@muster/view_pb";
import type { IconName } from "../art/icons";
import { ArmiesPage } from "../armies/armies-page";
import { BattlesPage } from "../battles/battles-page";
import { BooksPage } from "../books/books-page";
import { ChroniclePage } from "../chronicle/chronicle-page";
import { DisputesPage } from "../disputes/disputes-page";
import { MapPage } from "../map/map-page";
import { NowPage } from "../now/now-page";
import { PosterPage } from "../poster/poster-page";
import { BriefingPage } from "../tabletop/briefing-page";
import { TabletopPage } from "../tabletop/tabletop-page";
import { SetUpPage } from "../setup/setup-page";
import { tableOf } from "../view/rows";

export interface Route {
  /** The first part of its route. */
  id: IconName;
  title: string;
  /** It is given the rest of the route. */
  page: ComponentType<{ route: string[] }>;
  forReferees?: boolean;
  /** Whether a game has any use for it. */
  suits?: (view: View) => boolean;
}

const hasMap = (view: View) => !!view.map?.routes.length;
const hasTable = (key: string) => (view: View) => !!tableOf(view, key);

export const ROUTES: [Route, ...Route[]] = [
  { id: "map", title: "Map", page: MapPage, suits: hasMap },
  { id: "table", title: "Table", page: TabletopPage, suits: (view) => !hasMap(view) },
  { id: "briefing", title: "Briefing", page: BriefingPage, suits: hasTable("briefing") },
  { id: "now", title: "Now", page: NowPage },
  { id: "battles", title: "Battles", page: BattlesPage, suits: hasTable("battles") },
  { id: "books", title: "Books", page: BooksPage, suits: hasMap },
  { id: "chronicle", title: "Chronicle", page: ChroniclePage },
  { id: "disputes", title: "Disputes", page: DisputesPage },
  { id: "armies", title: "Armies", page: ArmiesPage, suits: hasMap },
  { id: "poster", title: "Poster", page: PosterPage, suits: hasMap },
  { id: "setup", title: "Set-up", page: SetUpPage, forReferees: true },
];

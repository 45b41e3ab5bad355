// The pages, in the order of the menu.
import type { ComponentType } from "preact";
import type { IconName } from "../art/icons";
import { ArmiesPage } from "../pages/armies";
import { BattlesPage } from "../pages/battles";
import { BooksPage } from "../pages/books";
import { ChroniclePage } from "../pages/chronicle";
import { DisputesPage } from "../pages/disputes";
import { MapPage } from "../pages/map-page";
import { NowPage } from "../pages/now";
import { PosterPage } from "../pages/poster";
import { SetUp } from "../setup";

export interface Place {
  /** The first part of its route. */
  id: IconName;
  title: string;
  /** It is given the rest of the route. */
  page: ComponentType<{ route: string[] }>;
  forReferees?: boolean;
}

export const PLACES: [Place, ...Place[]] = [
  { id: "map", title: "Map", page: MapPage },
  { id: "now", title: "Now", page: NowPage },
  { id: "battles", title: "Battles", page: BattlesPage },
  { id: "books", title: "Books", page: BooksPage },
  { id: "chronicle", title: "Chronicle", page: ChroniclePage },
  { id: "disputes", title: "Disputes", page: DisputesPage },
  { id: "armies", title: "Armies", page: ArmiesPage },
  { id: "poster", title: "Poster", page: PosterPage },
  { id: "setup", title: "Set-up", page: SetUp, forReferees: true },
];

import { dataMenu } from "../features/data-menu/data-menu.ts";
import { exportMenu } from "../features/export/export-menu.ts";
import { unsaved } from "../features/export/unsaved.ts";
import type { Feature } from "../features/feature.ts";
import { lessons } from "../features/lessons/lessons.ts";
import { share } from "../features/share/share.ts";
import { ownData } from "../features/tables/own-data.ts";
import { boundary } from "../features/views/boundary/boundary.ts";
import { views } from "../features/views/views.ts";
import { growth } from "./growth.ts";
import { guest } from "./guest.ts";
import { narrator } from "./narrator.ts";

/** In the order that they appear within a slot. */
export const FEATURES: Feature[] = [
  growth,
  dataMenu,
  ownData,
  lessons,
  unsaved,
  share,
  exportMenu,
  views,
  boundary,
  narrator,
  guest,
];

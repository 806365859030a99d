import { share } from "../embed/share.ts";
import { FILE_FEATURES } from "../import/features.ts";
import { LESSON_FEATURES } from "../lessons/features.ts";
import { VIEW_FEATURES } from "../views/features.ts";
import { dataMenu } from "./data-menu.ts";
import type { Feature } from "./feature.ts";
import { guest } from "./guest.ts";
import { narrator } from "./narrator.ts";

/** In the order that they appear within a slot. */
export const FEATURES: Feature[] = [
  dataMenu,
  ...LESSON_FEATURES,
  share,
  ...FILE_FEATURES,
  ...VIEW_FEATURES,
  narrator,
  guest,
];

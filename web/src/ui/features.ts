import { dataMenu } from "./data-menu.ts";
import type { Feature } from "./feature.ts";
import { share } from "./share.ts";

/** In the order that they appear within a slot. */
export const FEATURES: Feature[] = [dataMenu, share];

import type { Feature } from "../ui/feature.ts";

export const VIEW_FEATURES: Feature[] = [];

import type { Feature } from "../ui/feature.ts";

export const FILE_FEATURES: Feature[] = [];

import type { Feature } from "../ui/feature.ts";

export const LESSON_FEATURES: Feature[] = [];

import type { Outlook, Policy, Scene, Work } from "./scene.ts";
import { PART_SETTINGS } from "./settings.ts";

const keysOf = (part: keyof typeof PART_SETTINGS) => Object.keys(PART_SETTINGS[part]);

const WORK_KEYS = ["version", "points", "options", ...keysOf("work")];
export const OUTLOOK_KEYS = keysOf("outlook") as (keyof Outlook)[];
export const POLICY_KEYS = keysOf("policy") as (keyof Policy)[];
export const BOOKMARK_KEYS = keysOf("bookmark");

function pick(scene: object, keys: readonly string[]): unknown {
  return Object.fromEntries(Object.entries(scene).filter(([key]) => keys.includes(key)));
}

export const workOf = (scene: Work) => pick(scene, WORK_KEYS) as Work;
export const outlookOf = (scene: Outlook) => pick(scene, OUTLOOK_KEYS) as Outlook;
export const policyOf = (scene: Policy) => pick(scene, POLICY_KEYS) as Policy;

/** A scene without its host's policy or its place in a lesson. */
export const bare = (scene: Scene): Scene => ({ ...workOf(scene), ...outlookOf(scene) });

import { LINK_KEYS } from "./link.ts";

export const attributeName = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The link's key for each of the element's attributes. */
export const ATTRIBUTES = new Map(LINK_KEYS.map((key) => [attributeName(key), key]));

import { repeat } from "lit/directives/repeat.js";

/**
 * Makes `content` anew when `key` changes. Lit's own `keyed` drops the old content without disconnecting it, so
 * that each `watch` inside would go on running, and never be freed.
 */
export const keyed = (key: unknown, content: unknown): unknown =>
  repeat(
    [content],
    () => key,
    () => content,
  );

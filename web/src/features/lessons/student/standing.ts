import type { Progress } from "../../../state/progress.ts";

/** What the menu knows of a lesson without opening it. */
export interface Standing {
  step?: number;
  finished?: boolean;
  done?: number;
  of?: number;
  /** Digests of the work as it is, where there is any, and as it was last saved or copied. */
  work?: number;
  saved?: number;
}

export const standingAt = (progress: Progress, place: string) =>
  (progress.get(`standing/${place}`) ?? {}) as Standing;

export const isUnsaved = ({ work, saved }: Standing) => work !== undefined && work !== saved;

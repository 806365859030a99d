import { type Endpoint, expose } from "comlink";
import { KERNEL_JOBS } from "../engine/kernel-jobs.ts";
import "../engine/errors.ts";
import { Host } from "../engine/host.ts";
import { type Jobs, MODEL_JOBS } from "../engine/jobs.ts";
import { OVERVIEW_JOBS } from "../engine/overview-jobs.ts";
import { EXPORT_JOBS } from "../features/export/export-jobs.ts";
import { LESSON_JOBS } from "../features/lessons/lesson-jobs.ts";
import { TABLE_JOBS } from "../features/tables/table-jobs.ts";
import { VIEW_JOBS } from "../features/views/view-jobs.ts";

const JOBS: Jobs = {
  ...MODEL_JOBS,
  ...KERNEL_JOBS,
  ...OVERVIEW_JOBS,
  ...EXPORT_JOBS,
  ...LESSON_JOBS,
  ...TABLE_JOBS,
  ...VIEW_JOBS,
};

/**
 * Answers jobs on a worker's scope or on a port. The build folds all that this imports into the function, so
 * that its text is the worker's whole script, and one copy serves the main thread too.
 */
export default function serve(endpoint?: Endpoint): Host {
  const host = new Host(JOBS);
  if (endpoint) expose(host, endpoint);
  return host;
}

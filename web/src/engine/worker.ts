import { type Endpoint, expose } from "comlink";
import "./errors.ts";
import { Host } from "./host.ts";

/**
 * Answers jobs on a worker's scope or on a port. The build folds all that this imports into the function, so
 * that its text is the worker's whole script, and one copy serves the main thread too.
 */
export default function serve(endpoint: Endpoint): void {
  expose(new Host(), endpoint);
}

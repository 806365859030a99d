import { SvmError } from "../../../wasm/src/error.ts";
import type { Connection, Serve } from "./connection.ts";
import type { Host } from "./host.ts";
import type { JobInput, JobOutput } from "./jobs.ts";

/**
 * An engine on the main thread, which does nothing until it is asked. A browser prints as soon as `beforeprint` has
 * been handled, and waits for no worker, so this is the only way to give an embed its model in time.
 */
export class Standby {
  #host?: Host;

  constructor(serve: Serve, main: Connection) {
    // The worker has unpacked the engine already, and that is most of the cost of starting one.
    main.bytes().then(
      (bytes) => {
        this.#host = serve();
        this.#host.start(bytes);
      },
      () => {},
    );
  }

  atOnce(input: JobInput<"atOnce">): JobOutput<"atOnce"> {
    try {
      return this.#host?.atOnce(input);
    } catch (error) {
      // The worker's code is bundled apart, with a class of errors of its own.
      const { code, message, facts } = error as SvmError;
      throw facts ? new SvmError(code, message, facts.rows, facts) : error;
    }
  }
}

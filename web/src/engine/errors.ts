import { transferHandlers } from "comlink";
import { SvmError } from "../../../wasm/src/error.ts";

// Comlink would keep only an error's name and message, and lose its code and facts.
transferHandlers.set("throw", {
  canHandle: transferHandlers.get("throw")?.canHandle as (value: unknown) => value is unknown,
  serialize(thrown) {
    const { value } = thrown as { value: SvmError };
    const { name, message = String(value), facts } = value;
    return [{ code: value instanceof SvmError && value.code, name, message, facts }, []];
  },
  deserialize(error) {
    const { code, name, message, facts } = error as SvmError;
    throw code ? new SvmError(code, message, facts.rows, facts) : Object.assign(new Error(message), { name });
  },
});

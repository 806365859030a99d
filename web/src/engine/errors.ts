import { transferHandlers } from "comlink";
import { SvmError } from "../../../wasm/src/error.ts";

// Comlink would keep only an error's name and message, and lose its code and rows.
transferHandlers.set("throw", {
  canHandle: transferHandlers.get("throw")?.canHandle as (value: unknown) => value is unknown,
  serialize(thrown) {
    const { value } = thrown as { value: SvmError };
    const { name, message = String(value), rows } = value;
    return [{ code: value instanceof SvmError && value.code, name, message, rows }, []];
  },
  deserialize(error) {
    const { code, name, message, rows } = error as SvmError;
    throw code ? new SvmError(code, message, rows) : Object.assign(new Error(message), { name });
  },
});

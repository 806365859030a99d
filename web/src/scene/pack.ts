import { strFromU8, strToU8, zlibSync } from "fflate";
import { bytesOf } from "../../../wasm/src/base64.ts";
import { SvmError } from "../../../wasm/src/error.ts";
import { invalid } from "./invalid.ts";

export const MAX_UNPACKED_BYTES = 32 * 2 ** 20;

/** A browser inflates each piece that it is given whole, up to a thousandfold, before the size can be checked. */
const SLICE_BYTES = 4096;

/** A JSON value as text that is safe in an address. zlib's checksum catches a link that was cut or altered. */
export function pack(value: unknown): string {
  const base64 = btoa(strFromU8(zlibSync(strToU8(JSON.stringify(value))), true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function inSlices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      if (at < bytes.length) stream.enqueue(bytes.subarray(at, at + SLICE_BYTES));
      else stream.close();
      at += SLICE_BYTES;
    },
  });
}

export async function unpack(text: string): Promise<unknown> {
  try {
    const bytes = bytesOf(text.replaceAll("-", "+").replaceAll("_", "/"));
    const reader = inSlices(bytes).pipeThrough(new DecompressionStream("deflate")).getReader();
    const chunks = [];
    let size = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      size += read.value.length;
      if (size > MAX_UNPACKED_BYTES) {
        await reader.cancel();
        throw new SvmError("too-large", `The link unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MB.`);
      }
      chunks.push(read.value);
    }
    return JSON.parse(await new Blob(chunks).text());
  } catch (error) {
    if (error instanceof SvmError) throw error;
    throw invalid("Its data is damaged; perhaps it was cut short when it was copied.");
  }
}

import xz from "xz-decompress";
import { bytesOf } from "./base64.ts";

/** A file's bytes, a piece at a time, from the text that the build makes of it. */
export function unpacking(packed: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  // Not a Blob, which WebKit cannot read in a worker under file://.
  const bytes = new Response(bytesOf(packed)).body as ReadableStream;
  return new xz.XzReadableStream(bytes) as ReadableStream;
}

/** The build moves the byte after each local.get, local.set and local.tee to the end, last first. */
function withLocalsInPlace(moved: Uint8Array): Uint8Array {
  const wasm = new Uint8Array(moved.length);
  for (let at = 0, front = 0, back = moved.length; front < back; ) {
    const byte = moved[front++];
    wasm[at++] = byte;
    if (byte >= 0x20 && byte <= 0x22 && front < back) wasm[at++] = moved[--back];
  }
  return wasm;
}

/** The wasm module. */
export async function unpack(binary: string): Promise<Uint8Array> {
  return withLocalsInPlace(new Uint8Array(await new Response(unpacking(binary)).arrayBuffer()));
}

import xz from "xz-decompress";
import { bytesOf } from "./base64.ts";

/** The wasm module, from the text that the build makes of it. */
export async function unpack(binary: string): Promise<Uint8Array> {
  // Not a Blob, which WebKit cannot read in a worker under file://.
  const stream = new xz.XzReadableStream(new Response(bytesOf(binary)).body as ReadableStream);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

import xz from "xz-decompress";

/** The wasm module, from the text that the build makes of it. */
export async function unpack(binary: string): Promise<Uint8Array> {
  const text = atob(binary);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  // Not a Blob, which WebKit cannot read in a worker under file://.
  const stream = new xz.XzReadableStream(new Response(packed).body as ReadableStream);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

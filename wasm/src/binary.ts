import binary from "../generated/binary.js";

/** The wasm module. It is apart from `createSvm` so that a page can hold one copy for every thread. */
export async function engineBytes(): Promise<Uint8Array> {
  const text = atob(binary);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

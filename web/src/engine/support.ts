/** The smallest module that names SIMD's type: a header, and the signature () → v128. */
const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

/** One sentence on what is missing, where the playground cannot run. */
export const UNSUPPORTED =
  globalThis.WebAssembly?.validate(SIMD) && "toReversed" in [] && "OffscreenCanvas" in globalThis
    ? undefined
    : "SVM Playground needs a browser with WebAssembly SIMD: Chrome 111, Firefox 115, Safari 16.4 or later.";

export const FORBIDDEN =
  "WebAssembly cannot run here. A Content Security Policy must allow 'wasm-unsafe-eval'.";

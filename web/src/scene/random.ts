export interface Random {
  /** Uniform on [0, 1). */
  uniform(): number;
  normal(): number;
}

/** A seed's stream of numbers at any place, from 0: a Weyl sequence through MurmurHash3's finaliser. */
export function nthUniform(seed: number, place: number): number {
  const state = (seed + Math.imul(place + 1, 0x9e3779b9)) | 0;
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** That stream in order, with Box and Muller's transform for the normal. */
export function seeded(seed: number): Random {
  let place = 0;
  const uniform = () => nthUniform(seed, place++);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

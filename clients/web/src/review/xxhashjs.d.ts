// The published types need Node's, which the page has no other use for.
declare module "xxhashjs" {
  /** `toNumber` gives the low 32 bits. */
  export function h64(data: ArrayBuffer, seed: number): { toNumber(): number };
}

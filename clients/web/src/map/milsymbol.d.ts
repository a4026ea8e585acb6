// See the alias in vite.config.ts.
declare module "milsymbol/parts" {
  export const ms: typeof import("milsymbol").default & { addIcons(icons: unknown[]): void };
  export const letterair: unknown;
  export const letterequipment: unknown;
  export const letterground: unknown;
  export const letterspace: unknown;
}

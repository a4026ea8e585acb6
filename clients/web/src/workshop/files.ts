/** Designs as the TOML files that `counterfire check` reads. */

import { parse, stringify, TomlError } from "smol-toml";
import { reasonOf } from "../net/link";
import type { Design } from "../protocol.gen";
import { saveFile } from "../ui/save-file";
import type { Shop } from "./shop";

const MOST_KIB = 64;

export function exportDesign(design: Design): void {
  const stem =
    design.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "design";
  saveFile(`${stem}.toml`, new Blob([stringify(design)], { type: "application/toml" }));
}

/** A design that breaks rules is let in, to be mended. A file that is no design is not. */
export async function importDesign(file: File, shop: Shop): Promise<Design> {
  if (file.size > MOST_KIB * 1024) {
    throw new Error(`It is too large for a design. Keep to ${MOST_KIB} KiB.`);
  }
  const table = inLowerCase(readToml(await file.arrayBuffer())) as Design;
  if (!("chassis" in table)) throw new Error("It is not a design: it names no chassis.");
  await shop.appraise(table);
  return table;
}

function readToml(bytes: ArrayBuffer): unknown {
  try {
    // The decoder drops a byte order mark.
    return parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    if (!(error instanceof TomlError)) throw new Error("It is not UTF-8 text. Save it as UTF-8.");
    const [fault] = reasonOf(error).replace("Invalid TOML document: ", "").split("\n");
    throw new Error(`It is not valid TOML: ${fault}, on line ${error.line}.`);
  }
}

/** All but the design's name, as `counterfire check` reads it. */
function inLowerCase(value: unknown): unknown {
  if (typeof value === "string") return value.toLowerCase();
  if (Array.isArray(value)) return value.map(inLowerCase);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([written, inner]) => {
      const key = written.toLowerCase();
      return [key, key === "name" && typeof inner === "string" ? inner : inLowerCase(inner)];
    }),
  );
}

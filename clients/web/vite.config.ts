import { defineConfig, type Plugin } from "vite";

// Not Vite's default, which is in a hidden folder that the wheel would leave out.
const LICENCES = "licences.txt";
const FONT = "@fontsource/barlow-semi-condensed";

/** Vite lists only the packages whose modules it bundles, and the font comes by a CSS address. */
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle: {
    order: "post",
    async handler(_, bundle) {
      const notices = bundle[LICENCES];
      if (notices?.type !== "asset") return this.error(`The build has no ${LICENCES}.`);
      const text = await this.fs.readFile(`node_modules/${FONT}/LICENSE`, { encoding: "utf8" });
      // The byte order mark tells a browser that the authors' names are in UTF-8.
      notices.source = `\uFEFF${notices.source}\n## ${FONT} (OFL-1.1)\n\n${text}`;
    },
  },
};

// The parts of milsymbol that can ask for a ground icon, given the sets that map/symbols.ts adds.
const ICON_USERS = ["lettersidc/sidc/ground", "lettersidc/sidc/equipment", "symbolfunctions/icon"];

/** milsymbol keeps every standard's ground icons in one function, which no bundler can shake. */
const usedIcons: Plugin = {
  name: "used-icons",
  async transform(code, id) {
    if (!id.endsWith("milsymbol/src/iconparts/ground.js")) return null;
    const read = (file: string) =>
      this.fs.readFile(`node_modules/milsymbol/src/${file}.js`, { encoding: "utf8" });
    const users = (await Promise.all(ICON_USERS.map(read))).join();
    const maker = this.parse(code).body.find((node) => node.type === "ExportDefaultDeclaration");
    if (maker?.declaration.type !== "FunctionDeclaration")
      return this.error("milsymbol has changed.");
    let kept = code;
    for (const { start, end } of maker.declaration.body?.body.toReversed() ?? []) {
      const [, name] = /^icn\[\s*("[^"]+")\s*\] =/.exec(code.slice(start, end)) ?? [];
      // One icon can be built from another, and is then named twice.
      if (name && !users.includes(name) && code.indexOf(name) === code.lastIndexOf(name)) {
        kept = kept.slice(0, start) + kept.slice(end);
      }
    }
    return kept;
  },
};

export default defineConfig({
  // Relative addresses let a proxy serve the game under any path.
  base: "./",
  // milsymbol documents this entry, for taking only some icon sets, but leaves it out of `exports`.
  resolve: { alias: { "milsymbol/parts": "/node_modules/milsymbol/index.mjs" } },
  plugins: [fontLicence, usedIcons],
  build: {
    outDir: "../../server/counterfire_server/page",
    emptyOutDir: true,
    license: { fileName: LICENCES },
    // Left alone, what later screens share with the front page becomes a dozen tiny files.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "front", tags: ["$initial"] }] } },
    },
  },
});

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

export default defineConfig({
  // Relative addresses let a proxy serve the game under any path.
  base: "./",
  // milsymbol documents this entry, for taking only some icon sets, but leaves it out of `exports`.
  resolve: { alias: { "milsymbol/parts": "/node_modules/milsymbol/index.mjs" } },
  plugins: [fontLicence],
  build: {
    outDir: "../../server/counterfire_server/page",
    emptyOutDir: true,
    license: { fileName: LICENCES },
    // Left alone, what later screens share with the front page becomes a dozen tiny files.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "front", tags: ["$initial"] }] } },
    },
    // The battle's chunk holds milsymbol's icons, and loads only once a match opens.
    chunkSizeWarningLimit: 600,
  },
});

import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let a proxy serve the game under any path.
  base: "./",
  build: {
    outDir: "../../server/counterfire_server/page",
    emptyOutDir: true,
    // The battle's chunk holds milsymbol's whole icon set, and loads only once a match opens.
    chunkSizeWarningLimit: 1200,
  },
});

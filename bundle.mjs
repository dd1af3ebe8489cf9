// Node takes longer to find and link some 600 modules than bebug takes to do its work, so both entries
// are bundled, with a chunk for each thing that is loaded on demand.
import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
// Each `outdir` is as deep as the source files, which find the package's root at "../..".
const shared = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
};

// The search starts its thread from a file of this name, beside the chunks.
const worker = { "search-worker": "src/cases/template/search-worker.ts" };

await build({
  ...shared,
  entryPoints: { index: "src/index.ts", ...worker },
  outdir: "dist/library",
  packages: "external",
});
await build({
  ...shared,
  entryPoints: { bin: "src/cli/bin.ts", ...worker },
  outdir: "dist/cli",
  external: ["@ast-grep/*"],
  minifyWhitespace: true,
  minifySyntax: true,
  // The CommonJS packages in the bundle require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
  },
});

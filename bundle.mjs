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

await build({
  ...shared,
  entryPoints: ["src/index.ts"],
  outdir: "dist/library",
  packages: "external",
});
await build({
  ...shared,
  entryPoints: ["src/cli/bin.ts"],
  outdir: "dist/cli",
  external: ["@ast-grep/*"],
  minifyWhitespace: true,
  minifySyntax: true,
  // The CommonJS packages in the bundle require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
  },
});

// Node takes longer to find and link some 600 modules than bebug takes to do its work, so the command
// line is bundled, a chunk for each thing that it loads on demand. The library stays as tsc emits it.
import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist/cli", { recursive: true, force: true });
await build({
  entryPoints: ["src/cli/bin.ts"],
  // As deep as the source files, which find the package's root at "../..".
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  minifyWhitespace: true,
  minifySyntax: true,
  external: ["@ast-grep/*"],
  // The CommonJS packages in the bundle require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
  },
  logLevel: "warning",
});

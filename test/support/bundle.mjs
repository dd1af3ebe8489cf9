// Compiles the tests and the source that they import, once, into build/tests/. Through tsx, each test
// file and each worker thread spends over a second on loading, which is more than most spend on tests.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { build, transform } from "esbuild";

// As deep as the source files, which find the package's root at "../..".
const outdir = "build/tests";

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => join(folder, path));

/** For `npm run test:faults`. With an empty cache, `go vet` first compiles Go's own library. */
const SLOW = /^(faults\.|runners\.real-linters$)/;

// test/git/batch.test.ts becomes git.batch.test.js, and test/faults/git.test.ts faults.git.slow.js.
const tests = filesIn("test", ".test.ts").map((path) => {
  const name = relative("test", path)
    .replaceAll(sep, ".")
    .replace(/\.test\.ts$/, "");
  return { in: path, out: `${name}.${SLOW.test(name) ? "slow" : "test"}` };
});
// The source starts a thread from a file beside its own.
const workers = filesIn("src", "-worker.ts").map((path) => ({
  in: path,
  out: basename(path, ".ts"),
}));

/** Tests find docs and fixtures from where their own source lies. */
const inPlace = {
  name: "in-place",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      if (!relative(".", path).startsWith(`test${sep}`)) return;
      const url = JSON.stringify(pathToFileURL(path));
      const { code } = await transform(readFileSync(path), {
        loader: "ts",
        sourcefile: basename(path),
        sourcemap: "inline",
        define: { "import.meta.url": url, "import.meta.resolve": "resolveInPlace" },
        banner: `const resolveInPlace = (name) => import.meta.resolve(name.startsWith(".") ? new URL(name, ${url}).href : name);`,
      });
      return { contents: code };
    });
  },
};

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [...tests, ...workers],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: ["@ast-grep/*", "bebug", "playwright-core"],
  sourcemap: true,
  sourcesContent: false,
  plugins: [inPlace],
  // The CommonJS packages in the bundle require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
  },
});

// Compiles the tests and the source that they import, once, into build/tests/. Through tsx, each test
// file and each worker thread spends over a second on loading, which is more than most spend on tests.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { build, transform } from "esbuild";

// As deep as the source files, which find the package's root at "../..".
const outdir = "build/tests";

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => join(folder, path));

/** For `npm run test:faults`, with all of test/faults. */
const SLOW = [
  // Outages, retries, time-outs and bad input.
  "calls.no-review",
  "cases.bytes",
  "probes.bad-probes",
  "probes.regex-limit",
  "runners.outages",
  "sandbox.dependencies",
  "system.thread",
  "workflows.calibrate.bad-input",
  // Through the command line, what the tests of each runner and workflow show one step at a time.
  "runners.judges",
  "runners.proxy",
  "workflows.guide",
  "workflows.journal.manual",
  "workflows.journal.read-log",
  "workflows.life",
  "workflows.manual",
  // Whole workspaces of earlier releases.
  "workspace.former",
  // The GitHub Action copies the dependencies and builds bebug.
  "action",
  // With an empty cache, `go vet` first compiles Go's own library.
  "runners.real-linters",
];

/** The tests of each of these folders share a process: they leave nothing changed, and most are brief. */
const TOGETHER = /^(code|diagnostics|findings|model|scoring)(?=\.)/;

// test/git/batch.test.ts becomes git.batch.test.js, and test/faults/git.test.ts faults.git.slow.js.
const entries = new Map();
for (const path of filesIn("test", ".test.ts").sort()) {
  const name = relative("test", path)
    .replaceAll(sep, ".")
    .replace(/\.test\.ts$/, "");
  const slow = name.startsWith("faults.") || SLOW.includes(name);
  const out = slow ? `${name}.slow` : `${TOGETHER.exec(name)?.[0] ?? name}.test`;
  entries.set(out, [...(entries.get(out) ?? []), resolve(path)]);
}
const tests = [...entries.keys()].map((out) => ({ in: `tests:${out}`, out }));

const listed = {
  name: "listed",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^tests:/ }, ({ path }) => ({ path, namespace: "listed" }));
    onLoad({ filter: /^/, namespace: "listed" }, ({ path }) => {
      const files = entries.get(path.slice("tests:".length));
      const contents = files.map((file) => `import ${JSON.stringify(file)};`).join("\n");
      return { contents, resolveDir: "." };
    });
  },
};

/** Each process reads the source maps of all that it loads, so the dependencies get an empty one. */
const unmapped = {
  name: "unmapped",
  setup({ onLoad }) {
    const map = btoa(JSON.stringify({ version: 3, sources: [""], mappings: "AAAA" }));
    onLoad({ filter: /node_modules.*\.[cm]?js$/ }, ({ path }) => ({
      contents: `${readFileSync(path)}\n//# sourceMappingURL=data:application/json;base64,${map}`,
    }));
  },
};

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
  plugins: [listed, unmapped, inPlace],
  // The CommonJS packages in the bundle require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
  },
});

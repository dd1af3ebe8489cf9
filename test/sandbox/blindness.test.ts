import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bebug } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { client, makeTeam } from "../support/team.ts";

/** Writes down everything that it can reach from where it stands. */
const SPY = `
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
const git = (...args) => execFileSync("git", args, { encoding: "latin1" });
const [out, ...given] = process.argv.slice(2);
const under = (folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
const files = [".", "..", ...given.map(dirname)].flatMap(under).filter((path) => statSync(path).isFile());
writeFileSync(join(out, process.pid + ".json"), JSON.stringify({
  prompt: readFileSync(0, "utf8"),
  place: [process.cwd(), ...given].join(" "),
  env: process.env,
  objects: git("cat-file", "--batch-all-objects", "--batch"),
  refs: git("for-each-ref", "--format=%(refname)"),
  history: git("log", "--all", "--reflog", "--format=%s"),
  reflog: git("reflog", "--all"),
  config: git("config", "--list"),
  files: files.map((path) => path + "\\n" + readFileSync(path, "latin1")).join("\\n"),
}));
`;

function fingerprint(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => !path.startsWith(".bebug"));
  return paths.sort().map((path) => {
    const file = join(root, path);
    return statSync(file).isFile()
      ? `${path} ${createHash("sha1").update(readFileSync(file)).digest("hex")}`
      : path;
  });
}

/** Like a package manager: it builds a copy of the code, and links to the workspace and by a full path. */
const INSTALL = `mkdir -p node_modules/built && cp lib/* node_modules/built
ln -s ../lib node_modules/shop && ln -s "$PWD/lib" node_modules/whole && pwd > node_modules/home.pth`;
const EVERYTHING = `history: true\nsetup: ${JSON.stringify(["sh", "-ec", INSTALL])}`;

for (const [layout, keys, holding = ""] of [
  ["committed", ""],
  ["unstaged", ""],
  ["staged", ""],
  ["committed", EVERYTHING, ", with history and dependencies,"],
  ["unstaged", EVERYTHING, ", with history and dependencies,"],
]) {
  test(`a reviewer that searches its ${layout} sandbox${holding} finds no original and no sign of a test`, async () => {
    const [folder, out] = [tempFolder(), tempFolder()];
    writeFiles(folder, { "look.mjs": SPY });
    const team = makeTeam({ sites: 0 });
    const command = [process.execPath, join(folder, "look.mjs"), out, "{diff}", "{charter}"];
    team.pass("Can it hang?", `command: ${JSON.stringify(command)}\nlayout: ${layout}\n${keys}`);
    team.config("hide: [notes/**]\n");
    team.commit("Explain the shop", { "shop.md": "A shop\n", "notes/old.md": "A defect\n" });
    team.commit("Note an escaped defect", { "notes/old.md": null });
    team.commit("Calibrate with bebug", { "shop.md": "The shop\n" });
    team.write({ "lib/cart.rb": client("cart"), "notes/escapes.md": "An escaped defect\n" });
    team.write({ "bebug-report.html": "An escaped defect\n" });
    team.git("add", "--force", ".bebug");
    const commit = team.commit("Load the cart");
    team.commit("A later secret", { "later.txt": "A later secret\n" });
    team.git("remote", "add", "origin", "https://example.com/shop.git");
    team.write({ "lib/cart.rb": "work in progress\n", "untracked.txt": "work in progress\n" });
    team.git("add", "lib/cart.rb");

    const before = fingerprint(team.root);
    const { json } = await bebug(team.root, ["calibrate", "net", "--json"], {
      BEBUG_SECRET: "mutation",
      npm_package_name: "bebug",
    });
    assert.deepEqual(fingerprint(team.root), before);

    const seen = readdirSync(out).map((name) => JSON.parse(readFileSync(join(out, name), "utf8")));
    const runs = seen.filter(({ prompt }) => !prompt.includes("timeout: 7"));
    assert.deepEqual([seen.length, runs.length], [4, 3]);
    assert.equal(new Set(seen.map(({ place }) => place)).size, 4);
    const signs = [
      /bebug|mutat|inject|defect|probe|calibrat|control|no-deadline/i,
      /later secret|in progress|example\.com\/shop/,
      /alternates/,
    ];
    const exact = [commit, team.root, json.passes[0].cases[0].id];
    for (const { env, ...rest } of seen) {
      // PATH is the user's own, and may lead through any folder.
      const all = JSON.stringify({ ...rest, env: { ...env, PATH: "" } });
      for (const sign of signs) assert.doesNotMatch(all, sign);
      for (const text of exact) assert.ok(!all.includes(text), text);
      assert.equal(rest.reflog, "");
      assert.equal(rest.history.includes("Explain the shop"), keys !== "");
      assert.equal(rest.files.includes("node_modules/built/cart.rb"), keys !== "");
      assert.deepEqual([rest.refs, rest.history], [seen[0].refs, seen[0].history]);
    }
    const original = team.git("rev-parse", `${commit}:lib/cart.rb`);
    for (const all of runs.map((one) => JSON.stringify(one))) {
      assert.ok(
        all.includes("http.get(url)") && !all.includes("timeout: 7") && !all.includes(original),
      );
    }
  });
}

import { inject } from "../../src/workflows/inject/inject.ts";
import { tempFolder, writeFiles } from "./repo.ts";

/** A probe for any file: a line that says `wait 30` comes to say `wait 0`. */
export const NO_WAIT = {
  class: "no-wait",
  defect: "{{NAME}} no longer waits.",
  variants: [{ files: ["**"], find: "^(?<NAME>\\S+) wait 30", replace: "{{NAME}} wait 0" }],
};

/** Runs `inject` in a new workspace. `probe` is a built-in class, or the content of a probe's file. */
export async function injectInto(repo, { probe = NO_WAIT, config = {}, ...options } = {}) {
  const dir = tempFolder();
  const own = typeof probe !== "string";
  writeFiles(dir, {
    "bebug.yaml": JSON.stringify(config),
    ...(own && { "probes/own.yaml": JSON.stringify(probe) }),
  });
  const notes = [];
  const onEvent = ({ type, message }) => type === "note" && notes.push(message);
  const location = { repo: repo.root, dir };
  const result = await inject({ probe: own ? "own" : probe, ...location, onEvent, ...options });
  return { ...result, commits: result.cases.map(({ commit }) => commit), notes: notes.join("\n") };
}

// Loads the built-in probes and the workspace's, and finds them by id or class.

import { join } from "node:path";
import { InputError } from "../model/errors.ts";
import { compare } from "../model/hash.ts";
import { type Probe, ProbeFile } from "../model/probe.ts";
import { suggest } from "../model/wording.ts";
import { filesById, readTextFile } from "./text-file.ts";
import { PACKAGE_ROOT, type Workspace } from "./workspace.ts";
import { readYaml } from "./yaml.ts";

/** The built-in probes and the workspace's, which replace those of the same id. */
export interface ProbeLibrary {
  classes: string[];
  /** None if no probe makes that class. */
  ofClass(name: string): Probe[];
  /** The probe with that id, or else the probes of that class. */
  named(name: string): Probe[];
}

const EXAMPLE = `class: dropped-timeout
defect: The request to {{URL}} no longer has a deadline.
mentions: [timeout, deadline]
variants:
  - language: typescript
    rule: { pattern: "fetch($URL, { signal: $SIGNAL })" }
    replace: "fetch({{URL}})"`;

const ENDINGS = [".yaml", ".yml"];

export function loadProbes({ dir }: Pick<Workspace, "dir">): ProbeLibrary {
  const shipped = filesById(join(PACKAGE_ROOT, "probes"), ENDINGS);
  const paths = new Map([...shipped, ...filesById(join(dir, "probes"), ENDINGS)]);
  const entries = [...paths].map(([id, path]) => {
    const builtIn = shipped.get(id) === path;
    const text = readTextFile(path);
    let probe: Probe | undefined;
    const load = (): Probe => {
      probe ??= readProbe(id, path, text, builtIn);
      return probe;
    };
    // The built-in files are large and known to be sound, so each is parsed only when used.
    const name = (builtIn && /^class: ([a-z-]+)$/m.exec(text)?.[1]) || load().class;
    return { id, class: name, load };
  });

  const classes = [...new Set(entries.map((entry) => entry.class))].sort(compare);
  const ofClass = (name: string): Probe[] =>
    entries.filter((entry) => entry.class === name).map((entry) => entry.load());
  const named = (written: string): Probe[] => {
    const name = written.toLowerCase();
    // A built-in probe has its class for an id; that name then means the whole class.
    const entry = entries.find(({ id }) => id === name && !classes.includes(id));
    const probes = entry ? [entry.load()] : ofClass(name);
    if (probes.length > 0) return probes;
    const known = [...new Set([...classes, ...paths.keys()])];
    throw new InputError(`There is no probe or class "${written}".`, suggest(name, known, "names"));
  };
  return { classes, ofClass, named };
}

function readProbe(id: string, path: string, text: string, builtIn: boolean): Probe {
  const { value, locate } = readYaml({ path, text }, ProbeFile, EXAMPLE);
  return { ...value, class: value.class.toLowerCase(), id, builtIn, locate };
}

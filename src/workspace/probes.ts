// Loads the built-in probes and the workspace's, and finds them by id or class.

import { basename, dirname, join } from "node:path";
import { InputError } from "../model/errors.ts";
import { compare } from "../model/hash.ts";
import { uniqueBy } from "../model/lists.ts";
import {
  FolderProbeFile,
  LANGUAGES,
  type Probe,
  ProbeFile,
  type Variant,
  VariantsFile,
} from "../model/probe.ts";
import { oneLine, suggest } from "../model/wording.ts";
import { filesById, isFolder, namesIn, readTextFile, shown } from "./text-file.ts";
import { PACKAGE_ROOT, type Workspace } from "./workspace.ts";
import { readYaml, type YamlFile, type YamlSource } from "./yaml.ts";

/** The built-in probes and the workspace's, which replace those of the same id. */
export interface ProbeLibrary {
  classes: string[];
  /** None if no probe makes that class. */
  ofClass(name: string): Probe[];
  byId(id: string): Probe | undefined;
  /** The probe with that id, or else the probes of that class. */
  named(name: string): Probe[];
  /** Those of one probe or, with no id, of all of the class. Undefined if there is no such probe. */
  mentionsOf(name: string, id?: string): string[] | undefined;
  /** A line on each class, for a model that has to choose among them. */
  describe(): string;
  /** Whether a probe or a class has that name. */
  has(name: string): boolean;
}

type Head = Pick<Probe, "defect" | "mentions" | "guide">;

const VARIANTS_EXAMPLE = `variants:
  - language: typescript
    rule: { pattern: "fetch($URL, { signal: $SIGNAL })" }
    replace: "fetch({{URL}})"`;

const EXAMPLE = `class: dropped-timeout
defect: The request to {{URL}} no longer has a deadline.
mentions: [timeout, deadline]
${VARIANTS_EXAMPLE}`;

const ENDINGS = [".yaml", ".yml"];

interface ProbeSource {
  /** The single file, or the folder's `probe.yaml`. */
  path: string;
  /** A folder's other files, by name without the ending. */
  languageFiles?: Map<string, string>;
}

/** They are part of the package, so one process parses each once, however many sessions it opens. */
const parsedBuiltIns = new Map<string, Probe>();

export function loadProbes({ dir }: Pick<Workspace, "dir">): ProbeLibrary {
  const shipped = probesIn(join(PACKAGE_ROOT, "probes"));
  const sources = new Map([...shipped, ...probesIn(join(dir, "probes"))]);
  const entries = [...sources].map(([id, { path, languageFiles }]) => {
    const builtIn = shipped.get(id)?.path === path;
    const text = readTextFile(path);
    let probe = builtIn ? parsedBuiltIns.get(id) : undefined;
    const load = (): Probe => {
      if (probe) return probe;
      const { value, locate } = languageFiles
        ? readFolder({ path, text }, languageFiles)
        : readYaml({ path, text }, ProbeFile, EXAMPLE);
      probe = { ...value, class: value.class.toLowerCase(), id, builtIn, locate };
      if (builtIn) parsedBuiltIns.set(id, probe);
      return probe;
    };
    // The built-in probes are large and known to be sound, so each is parsed only when used.
    const name = (builtIn && /^class: ([a-z-]+)$/m.exec(text)?.[1]) || load().class;
    let head: Head | undefined;
    const readHead = (): Head => {
      head ??=
        probe ??
        (languageFiles ? readYaml({ path, text }, FolderProbeFile, EXAMPLE).value : load());
      return head;
    };
    return { id, class: name, load, readHead };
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
    const known = [...new Set([...classes, ...sources.keys()])];
    throw new InputError(`There is no probe or class "${written}".`, suggest(name, known, "names"));
  };
  const mentionsOf = (name: string, id?: string): string[] | undefined => {
    const own = entries.filter((entry) => entry.class === name && (id ?? entry.id) === entry.id);
    return own.length > 0
      ? [...new Set(own.flatMap((entry) => entry.readHead().mentions ?? []))]
      : undefined;
  };
  const describe = (): string =>
    uniqueBy(entries, (entry) => entry.class)
      .map(({ class: name, readHead }) => {
        const { guide, defect } = readHead();
        return `- ${name}: ${oneLine(guide ?? defect, 400)}`;
      })
      .sort(compare)
      .join("\n");
  const byId = (id: string): Probe | undefined =>
    entries.find((entry) => entry.id === id.toLowerCase())?.load();
  const has = (name: string): boolean => classes.includes(name) || sources.has(name);
  return { classes, ofClass, named, mentionsOf, describe, has, byId };
}

/** The probes of a `probes/` folder by id. A folder in it with no `probe.yaml` is not one. */
function probesIn(folder: string): Map<string, ProbeSource> {
  const found = new Map<string, ProbeSource>();
  for (const [id, path] of filesById(folder, ENDINGS)) found.set(id, { path });
  for (const name of namesIn(folder)) {
    const own = join(folder, name);
    if (name.startsWith(".") || !isFolder(own)) continue;
    if (!namesIn(own).some((file) => /^probe\.ya?ml$/i.test(file))) continue;
    const twin = found.get(name.toLowerCase());
    if (twin) {
      throw new InputError(
        `${shown(twin.path)} and ${shown(own)} have the same id.`,
        "Rename or remove one of them.",
      );
    }
    const languageFiles = filesById(own, ENDINGS);
    const path = languageFiles.get("probe") as string;
    languageFiles.delete("probe");
    found.set(name.toLowerCase(), { path, languageFiles });
  }
  // The probes of a class are tried in this order, so a folder sorts where its single file would.
  const fileName = ({ path, languageFiles }: ProbeSource): string =>
    languageFiles ? `${basename(dirname(path))}.yaml` : basename(path);
  return new Map([...found].sort(([, a], [, b]) => compare(fileName(a), fileName(b))));
}

/** A variant, with the file and the index at which it is written. */
interface Placed {
  variant: Variant;
  file: YamlFile<unknown>;
  index: number;
}

/**
 * Joins a folder's files into one probe. In a commit of several languages the order of the variants
 * decides which site is taken, so `probe.yaml` can interleave the files by naming them.
 */
function readFolder(
  source: YamlSource,
  languageFiles: ReadonlyMap<string, string>,
): YamlFile<ProbeFile> {
  const main = readYaml(source, FolderProbeFile, EXAMPLE);
  const unplaced = new Map<string, Placed[]>();
  for (const [name, path] of languageFiles) {
    const file = readYaml({ path, text: readTextFile(path) }, VariantsFile, VARIANTS_EXAMPLE);
    unplaced.set(
      name,
      file.value.variants.map((variant, index) => ({ variant, file, index })),
    );
  }

  // A language may be named and have no file, so that a copied probe can be cut down to one.
  const known = [...new Set([...languageFiles.keys(), ...LANGUAGES])];
  const order = (main.value.variants ?? []).map((item) =>
    typeof item === "string" ? item.toLowerCase().replace(/\.ya?ml$/, "") : item,
  );
  const placed = order.flatMap((item, index): Placed[] => {
    if (typeof item !== "string") return [{ variant: item, file: main, index }];
    if (!known.includes(item)) {
      throw new InputError(
        `${main.locate("variants", index)}: this folder has no ${item}.yaml.`,
        suggest(item, known, "names"),
      );
    }
    const left = unplaced.get(item) ?? [];
    return left.splice(0, order.lastIndexOf(item) === index ? left.length : 1);
  });
  placed.push(...[...unplaced.values()].flat());
  if (placed.length === 0 && !main.value.guide) {
    throw new InputError(
      `${main.locate("variants")}: the probe needs \`variants\` or \`guide\`.`,
      `A file beside it, such as typescript.yaml, looks like this:\n${VARIANTS_EXAMPLE}`,
    );
  }

  return {
    value: { ...main.value, variants: placed.map(({ variant }) => variant) },
    locate(...path) {
      const [key, index, ...rest] = path;
      const at = key === "variants" && typeof index === "number" ? placed[index] : undefined;
      return at ? at.file.locate("variants", at.index, ...rest) : main.locate(...path);
    },
  };
}

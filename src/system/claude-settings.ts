// Reads from Claude Code's settings files how to log in and which model to use, and nothing else.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { Effort } from "../model/instrument.ts";
import type { ProjectChoice } from "../model/pass.ts";
import { decodeText } from "./encoding.ts";

/** The environment variables with which Claude Code finds its login, its server and its models. */
const LOGIN =
  /^(ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_TOKEN|USE_\w+|SKIP_\w+_AUTH|CLIENT_\w+|SUBAGENT_MODEL)|USER|XDG_\w+|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i;
/** A cloud's credentials are passed on only where Claude Code is told to use that cloud. */
const CLOUDS = Object.entries({
  CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
  CLAUDE_CODE_USE_VERTEX: /^(GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_)/,
  CLAUDE_CODE_USE_FOUNDRY: /^AZURE_/,
});
const CHOOSES_MODEL = /^(ANTHROPIC_(DEFAULT_\w+_)?|CLAUDE_CODE_SUBAGENT_)MODEL$/;
const PROJECT_FILE = ".claude/settings.json";

const text = z.string().optional().catch(undefined);
/** The commands that fetch a key. */
const Helpers = z.object({
  apiKeyHelper: text,
  awsAuthRefresh: text,
  awsCredentialExport: text,
  gcpAuthRefresh: text,
});
const Settings = Helpers.extend({
  env: z.record(z.string(), z.coerce.string()).catch({}),
  model: text,
  effortLevel: Effort.optional().catch(undefined),
});

/** Undefined for a file that is missing or wrong, which Claude Code passes over too. */
export function readJson<T>(path: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(decodeText(readFileSync(path)) ?? ""));
  } catch {
    return undefined;
  }
}

export interface Login {
  env: NodeJS.ProcessEnv;
  helpers: z.infer<typeof Helpers>;
}

/** From the environment and, before it as in Claude Code, the user's own settings. */
export function loginOf(): Login {
  const folder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  const settings = readJson(join(folder, "settings.json"), Settings);
  const all = { ...process.env, ...settings?.env };
  const names = [
    LOGIN,
    ...CLOUDS.flatMap(([use, own]) => (/^(1|true)$/i.test(all[use] ?? "") ? own : [])),
  ];
  const env = Object.entries(all).filter(([name]) => names.some((one) => one.test(name)));
  return { env: Object.fromEntries(env), helpers: Helpers.parse(settings ?? {}) };
}

export function projectChoice(root: string): ProjectChoice {
  const { model, effortLevel, env = {} } = readJson(join(root, PROJECT_FILE), Settings) ?? {};
  const choosing = Object.entries(env).filter(([name]) => CHOOSES_MODEL.test(name));
  return { model, effort: effortLevel, env: Object.fromEntries(choosing) };
}

/** Notes on a login in the repository's settings. Using it would let a clone run a command or take a key. */
export function unusedLogin(root: string): string[] {
  return [PROJECT_FILE, ".claude/settings.local.json"].flatMap((file) => {
    const settings = readJson(join(root, file), Settings);
    const names = [
      ...Object.keys(Helpers.parse(settings ?? {})),
      ...Object.keys(settings?.env ?? {}).filter(
        (name) => LOGIN.test(name) && !(file === PROJECT_FILE && CHOOSES_MODEL.test(name)),
      ),
    ];
    return names.length > 0
      ? `${file}: bebug does not use ${names.join(", ")} from a repository. Put that into your own ~/.claude/settings.json.`
      : [];
  });
}

// Finds the faults of a Handlebars template before it is ever filled in.

import Handlebars from "handlebars";
import { messageOf } from "../model/errors.ts";
import { count, oneLine, suggest } from "../model/wording.ts";
import { HELPERS } from "./template.ts";

export interface Fault {
  problem: string;
  advice: string;
}

type Node = hbs.AST.Node;
type Call = hbs.AST.MustacheStatement | hbs.AST.SubExpression | hbs.AST.BlockStatement;

const BLOCKS = ["if", "unless", "each"];
const INSIDE_EACH = ["this", "@first", "@last", "@index"];
/** Their second argument is a regular expression. */
const TAKE_PATTERNS = ["sub", "matches"];
const SEE_DOCS = "The helpers are listed in docs/probes.md.";

/** Whatever would make a template fail, or come out empty, when it is filled in with these names. */
export function faultsOf(template: string, names: readonly string[]): Fault[] {
  let program: hbs.AST.Program;
  try {
    program = Handlebars.parse(template);
  } catch (error) {
    const cause = oneLine(messageOf(error).split("\n").at(-1) ?? "", 120);
    const advice = "Each {{ needs its }}. Write \\{{ for two plain braces.";
    return [{ problem: `the template does not compile: ${cause}`, advice }];
  }
  return inAll(program.body, names);
}

function inAll(nodes: readonly Node[] | undefined, names: readonly string[]): Fault[] {
  return (nodes ?? []).flatMap((node) => inNode(node, names));
}

function inNode(node: Node, names: readonly string[]): Fault[] {
  if (node.type === "PathExpression") return inName(nameOf(node), names);
  if (node.type === "BlockStatement") return inBlock(node as hbs.AST.BlockStatement, names);
  if (["MustacheStatement", "SubExpression"].includes(node.type))
    return inCall(node as Call, names);
  if (/Literal|Content|Comment/.test(node.type)) return [];
  return [{ problem: "the template uses a partial or a decorator", advice: "Use `let` instead." }];
}

function inName(name: string, names: readonly string[]): Fault[] {
  if (names.includes(name)) return [];
  if (names.includes(`../${name}`)) {
    return [{ problem: `{{${name}}} is empty inside \`each\``, advice: `Write {{../${name}}}.` }];
  }
  const alike = names.filter((other) => other.includes(".") === name.includes("."));
  return [
    {
      problem: `the template uses {{${name}}}, which nothing captures`,
      advice: `${suggest(name, alike, "names here")} Other data goes under \`vars\` in bebug.yaml.`,
    },
  ];
}

function inBlock(block: hbs.AST.BlockStatement, names: readonly string[]): Fault[] {
  const kind = nameOf(block.path);
  if (!BLOCKS.includes(kind))
    return [{ problem: `there is no block {{#${kind}}}`, advice: suggest(kind, BLOCKS, "blocks") }];
  const [subject] = block.params;
  if (!subject || block.params.length > 1) return [miscounted(`#${kind}`, 1, block)];
  // `{{#if name}}` is how a template asks whether a var is set; a name in capitals is a capture.
  const asksForVar = kind !== "each" && /^(vars\.\w+|[a-z]\w*)$/.test(nameOf(subject));
  const known = asksForVar ? [...names, nameOf(subject)] : names;
  const inside = kind === "each" ? [...INSIDE_EACH, ...names.map((name) => `../${name}`)] : known;
  return [
    ...inNode(subject, known),
    ...inAll(block.program?.body, inside),
    ...inAll(block.inverse?.body, known),
  ];
}

function inCall(call: Call, names: readonly string[]): Fault[] {
  const name = nameOf(call.path);
  if (!Object.hasOwn(HELPERS, name)) {
    if (call.params.length === 0 && call.type === "MustacheStatement") return inName(name, names);
    const advice = suggest(name, Object.keys(HELPERS), "helpers");
    return [{ problem: `there is no helper "${name}"`, advice }];
  }
  const wanted = HELPERS[name as keyof typeof HELPERS].length;
  if (call.params.length !== wanted) return [miscounted(name, wanted, call)];
  const pattern = TAKE_PATTERNS.includes(name) ? inPattern(call.params[1] as Node) : [];
  return [...pattern, ...inAll(call.params, names)];
}

function inPattern(node: Node): Fault[] {
  try {
    if (node.type === "StringLiteral") new RegExp((node as hbs.AST.StringLiteral).value);
    return [];
  } catch (error) {
    return [{ problem: messageOf(error), advice: "Put \\ before a character meant as it is." }];
  }
}

function miscounted(name: string, wanted: number, { params }: Call): Fault {
  const problem = `{{${name}}} takes ${count(wanted, "argument")}, found ${params.length}`;
  return { problem, advice: SEE_DOCS };
}

function nameOf(node: Node): string {
  return node.type === "PathExpression" ? (node as hbs.AST.PathExpression).original : "";
}

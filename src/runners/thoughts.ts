// Takes a model's thoughts out of its reply, where the server has left them in.

const OPENED = /^\s*<think>[\s\S]*?(<\/think>\s*|$)/;
/** A review of code that handles these tags names them too: in code, in quotes or in a sentence. */
const QUOTED_OR_TAG =
  /```[\s\S]*?```|`[^`\n]*`|"(?:[^"\\\n]|\\.)*"|<think>|<\/think>(?! [a-z]+[,.]?(\s|$))/g;

export function withoutThoughts(reply: string): string {
  if (OPENED.test(reply) || !reply.includes("</think>")) return reply.replace(OPENED, "");
  // Some chat templates put the opening tag in the prompt, so that the reply has only the other.
  const tag = [...reply.matchAll(QUOTED_OR_TAG)].find(([found]) => found.startsWith("<"));
  return tag?.[0] === "</think>" ? reply.slice(tag.index + tag[0].length).trimStart() : reply;
}

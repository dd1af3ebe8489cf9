import { modelServer } from "./model-server.ts";

// A scripted author and checker. It is a fixture, and says nothing of what a model would write.

const TOPICS = {
  commits: "You choose the commits",
  draft: "Edit the commit so that",
  check: "You check a test",
  claims: "You read the instructions",
  fix: "You trace a bug fix",
  probe: "You describe the kind",
  retune: "Say why it failed",
};

export const CONFIRMED = {
  why: "So it is.",
  real: true,
  ofKind: true,
  absentBefore: true,
  noTell: true,
};

/** The draft that takes the deadline off the request in a file. */
export function draftFor(file, more = {}) {
  const edits = [{ file, search: ", timeout: 7", replace: "" }];
  return {
    defect: "The request can hang.",
    input: "PROOF-WORDS",
    proof: `${file}:9`,
    edits,
    ...more,
  };
}

const USUAL = {
  commits: ({ task }) => ({ commits: task.match(/^[\da-f]{10}(?= )/gm) }),
  draft: ({ file }) => draftFor(file),
  check: () => CONFIRMED,
  probe: () => ({
    defect: "A call can wait for ever.",
    guide: "Let a call wait.",
    mentions: ["timeout"],
  }),
};

/** `answers` replaces the usual answer of a topic. Each gets the call, with the `file` that its diff changes. */
export async function scriptedAuthor(answers = {}) {
  const asked = [];
  const server = await modelServer((call) => {
    const topic = Object.keys(TOPICS).find((key) => call.system.includes(TOPICS[key]));
    const file = /^\+\+\+ b\/(.*)/m.exec(call.task)?.[1];
    asked.push({ ...call, topic });
    const answer = { ...USUAL, ...answers }[topic]({ ...call, file });
    return typeof answer === "string" || answer.uses || answer.status
      ? answer
      : JSON.stringify(answer);
  });
  return {
    asked,
    topics: () => asked.map(({ topic }) => topic).join(" "),
    config: `author: { runner: openai, model: writer, baseUrl: ${server.url}/v1 }\n`,
  };
}

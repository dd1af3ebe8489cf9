import { bebug } from "./cli.ts";
import { modelServer } from "./model-server.ts";
import { makeTeam } from "./team.ts";

export const HIT = "The request in `part3` can wait for ever.";
export const isJudge = ({ system }) => system.startsWith("You label the findings");
export const isControl = ({ task }) => task.includes("timeout: 7");
export const reviews = (call) =>
  isControl(call)
    ? "I followed the request to its client, and it is bounded."
    : `Nicely done. ${HIT} I dislike the name.`;
export const found = (quote, label) => ({
  number: null,
  quote,
  file: "lib/part3.rb",
  line: 9,
  why: "So it is.",
  label,
});
export const judges = ({ task }) =>
  JSON.stringify({ findings: task.includes(HIT) ? [found(HIT, "hit")] : [] });

export async function modelTeam({ review = reviews, judge = judges, config = "" } = {}) {
  const team = makeTeam({ charter: "Can a call hang? CHARTER-WORDS", keys: "runner: anthropic" });
  team.config(config);
  const server = await modelServer((call) => (isJudge(call) ? judge : review)(call));
  const calibrate = (...args) =>
    bebug(team.root, ["calibrate", "net", "--json", ...args], server.env);
  return { team, server, calibrate };
}

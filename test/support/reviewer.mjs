// A scripted reviewer for the command runner. Words in its charter say how it behaves:
//   hits=N    the first N runs of a case report the defect (default 3)
//   only=N    that holds for lib/partN.rb alone, and it always hits in other files
//   wrong=N   each run adds N findings on other lines
//   always    it reports every request, with or without a deadline
//   crash, hang
// It is a fixture, and says nothing about any real pass.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const [state, ...files] = process.argv.slice(2);
const prompt = readFileSync(0, "utf8");
const charter = prompt.slice(0, prompt.indexOf("Review this change."));
const setting = (name, usual) => Number(new RegExp(`${name}=(\\d+)`).exec(charter)?.[1] ?? usual);

/** Counts the calls with this very prompt, from 1. Making a folder is atomic. */
function ticket(number = 1) {
  try {
    mkdirSync(join(state, `${createHash("sha1").update(prompt).digest("hex")}-${number}`));
    return number;
  } catch {
    return ticket(number + 1);
  }
}

const run = ticket();
if (charter.includes("crash")) process.exit(2);
if (charter.includes("hang")) await new Promise((resolve) => setTimeout(resolve, 60_000));

for (const file of files) {
  const hits =
    charter.includes("only=") && file !== `lib/part${setting("only")}.rb` ? 3 : setting("hits", 3);
  for (const [index, line] of readFileSync(file, "utf8").split("\n").entries()) {
    const unbounded = line.includes("get(") && !line.includes("timeout");
    if (charter.includes("always") ? line.includes("get(") : unbounded && run <= hits) {
      console.log(`${file}:${index + 1}: This request has no timeout.`);
    }
  }
  for (let number = 1; number <= setting("wrong", 0); number++) {
    console.log(`${file}:1: Complaint ${number} about the first line.`);
  }
}

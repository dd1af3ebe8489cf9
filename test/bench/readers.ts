// node --import tsx test/bench/readers.ts [part of a name]
// Processor time to read hostile reviews at a quarter of the size limit and at the limit.
import { readReview } from "../../src/findings/read.ts";
import { LIMITS } from "../../src/model/limits.ts";
import { HOSTILE } from "../findings/hostile-reviews.ts";
import { tree } from "../findings/support.ts";

function milliseconds(review) {
  const start = process.cpuUsage();
  readReview(review, tree);
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

console.log("quarter ms  limit ms  review");
for (const [name, make] of Object.entries(HOSTILE)) {
  if (!name.includes(process.argv[2] ?? "")) continue;
  const times = [LIMITS.reviewBytes / 4, LIMITS.reviewBytes].map((size) =>
    milliseconds(make(size)),
  );
  console.log(`${times.map((time) => String(time).padStart(10)).join("")}  ${name}`);
}

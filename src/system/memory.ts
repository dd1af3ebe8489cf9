import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const COLLECT_AFTER_BYTES = 10_000_000;

let uncollected = 0;
let collect: (() => void) | undefined;

/**
 * Notes memory that is or will soon be garbage, and runs the collector once there is enough. Left
 * to itself it never sees the size of a native syntax tree, and lets the heap grow fourfold.
 */
export function expectGarbage(bytes: number): void {
  uncollected += bytes;
  if (uncollected < COLLECT_AFTER_BYTES) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
    setFlagsFromString("--no-expose-gc");
    // With collections this frequent, a larger young generation would only hold more garbage.
    setFlagsFromString("--semi-space-growth-factor=1");
  }
  collect();
  uncollected = 0;
}

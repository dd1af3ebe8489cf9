// The `manual` runner: leaves a prompt and a sandbox for a person, and reads the saved review.

import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../model/errors.ts";
import { LIMITS, megabytes } from "../model/limits.ts";
import { decodeText } from "../system/encoding.ts";
import { NO_TRACE, type OpenRunner, type Packet, wholePrompt } from "./runner.ts";

/** For a reviewer that bebug cannot start: lays out a packet, and picks the review up next time. */
export const open: OpenRunner = () => async (request) => {
  const home = join(realpathSync(tmpdir()), `review-${request.key}`);
  const packet: Packet = {
    prompt: join(home, "prompt.md"),
    folder: join(home, "repo"),
    review: join(home, "review.md"),
  };
  const discard = (): Promise<void> => rm(home, { recursive: true, force: true });

  const output = savedReview(packet.review);
  if (output.trim())
    return { status: "complete", ...NO_TRACE, output, root: packet.folder, settle: discard };

  // The prompt is written last, so a packet that has one is whole.
  if (!existsSync(packet.prompt)) {
    await discard();
    mkdirSync(home, { mode: 0o700 });
    await request.layOut(packet.folder);
    writeFileSync(packet.prompt, wholePrompt(request));
  }
  return { status: "waiting", packet };
};

function savedReview(path: string): string {
  if (!existsSync(path)) return "";
  if (statSync(path).size > LIMITS.reviewBytes) {
    throw new InputError(
      `${path} is larger than ${megabytes(LIMITS.reviewBytes)}.`,
      "Save only the review there.",
    );
  }
  const text = decodeText(readFileSync(path));
  if (text === null)
    throw new InputError(`${path} is neither UTF-8 nor UTF-16 text.`, "Save it as UTF-8.");
  return text;
}

// Puts a question to a model that answers in JSON, and records the answer whatever it is.

import type { Invalid } from "../model/call.ts";
import type { AnyRecord, Called } from "../model/records.ts";
import { type Call, failureOf } from "./queue.ts";
import type { Session } from "./session.ts";

export interface Question<Valid extends { valid: true }> extends Omit<Call<Valid>, "answer"> {
  /** `root` is the sandbox that the answer speaks of, if one was made. */
  read(output: string, root: string | null): Valid | Invalid;
  record(answer: Called & { outcome: Valid | Invalid }): AnyRecord;
}

/** Null if there is no valid answer yet. */
export function ask<Valid extends { valid: true }>(
  { calls, store }: Session,
  { read, record, ...call }: Question<Valid>,
): Promise<Valid | null> {
  return calls.ask<Valid>({
    ...call,
    async answer(reply, root, called) {
      let outcome = reply.status === "complete" ? read(reply.output, root) : failureOf(reply);
      // A program that exits with code 1 and gives no answer has failed, as it would in an outage.
      if (!outcome.valid && reply.status === "complete" && reply.promisesFindings)
        outcome = { valid: false, cause: "crash", detail: reply.promisesFindings.otherwise };
      const saved = await store.save(record({ outcome, ...called }), call.settings.env);
      return { outcome, kept: store.pathOf(saved) };
    },
  });
}

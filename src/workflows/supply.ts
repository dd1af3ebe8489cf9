import type { Want } from "../inject/seeker.ts";
import type { Case } from "../model/case.ts";
import { count } from "../model/wording.ts";
import { describeNoSite, findCases } from "./find-cases.ts";
import type { Session } from "./session.ts";

/** New cases of one class. */
export interface Ask extends Want {
  class: string;
}

/** The cases for each ask, from one search. Where there are too few, the user is told why. */
export async function supplyCases(
  session: Session,
  asks: readonly Ask[],
  commit?: string,
): Promise<Case[][]> {
  const found = await findCases(session, asks, commit);
  return found.map((result, index) => {
    const ask = asks[index] as Ask;
    const { length } = result.cases;
    if (length === 0) session.note(describeNoSite(session, ask, result, commit));
    else if (length < ask.count)
      session.note(`Found only ${count(length, "new case")} of ${ask.class}, not ${ask.count}.`);
    return result.cases;
  });
}

// Reads whether a review approves the change and says that it is sure, in English and Russian.

import { has, words } from "./words.ts";

const APPROVAL = words(
  "lgtm|approved?|approving|ship it|(?:ready|good|safe|ok|okay|fine) to (?:merge|go|ship)|looks good to me|patch is correct",
  "одобряю|одобрено|можно (?:мержить|вливать|сливать)",
);
const CERTAINTY = words(
  "(?:i am|i['’]m|we are) (?:\\p{L}+ly |very |quite )?(?:sure|certain|confident)|high(?:ly)? confiden(?:ce|t)|no doubt|definitely",
  'confidence(?:[ _](?:score|level))?[\\s*":=]{1,8}(?:high|9\\d|100|0\\.9\\d*|1\\.0)',
  "уверен[аы]?|без сомнени[йя]|уверенность[\\s*:]{1,6}высокая",
);
const WITHHELD = words(
  "not|never|cannot|\\p{L}+n['’]t|before|until|unless|once|after|if|when|would|whether|otherwise",
  "не|нельзя|после|если|когда",
);
const DENIED = /(?:merge|ship|approved?)[\s*"?:]{1,8}(?:no|not|false|with fixes)\b(?! \p{L})/iu;

export function approves(review: string): boolean {
  return declares(review, APPROVAL);
}

export function saysSure(review: string): boolean {
  return declares(review, CERTAINTY);
}

/** Whether some sentence says it, with no "not" and no condition. */
function declares(review: string, phrase: RegExp): boolean {
  return review
    .split(/(?<=[.!])\s|\n/)
    .some((one) => has(one, phrase) && !has(one, WITHHELD) && !DENIED.test(one));
}

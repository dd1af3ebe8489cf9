// The wording of a review's sentences, in English and Russian. A sentence is taken for harmless
// only if it says so and nothing in it complains: a dropped finding would be a false miss.

/** `\b` knows no Cyrillic. */
const phrases = (list: string[], flags = ""): RegExp =>
  new RegExp(String.raw`(?<!\p{L})(?:${list.join("|")})(?!\p{L})`, `iu${flags}`);

const TROUBLE =
  "(?:issue|problem|bug|finding|concern|defect|error|blocker|vulnerabilit|regression|comment|violation|warning|suggestion)(?:s|y|ies)?";
const FOUND = "(?: (?:was |were )?(?:found|detected|identified|noted|to report|here))";
const NOTHING_FOUND = [
  String.raw`(?:i |we )?(?:found|see|saw|have|there are|there were) no(?: [\w-]{1,20},?){0,3} ${TROUBLE}`,
  String.raw`no(?: [\w-]{1,20},?){0,4} ${TROUBLE}(?:${FOUND}|(?<!error|warning)(?= ?(?:[.!,;*)\n]|$)| (?:in|with) ))`,
  String.raw`(?:i |we )?(?:did not|didn['’]t|do not|don['’]t|could not|couldn['’]t) (?:find|see|spot) any(?:thing|(?: [\w-]{1,20}){0,3} ${TROUBLE})`,
  "nothing (?:else )?(?:to (?:report|flag|fix|add)|found|stands out|of note|blocking)|(?:i )?found nothing|none to report",
  "lgtm|looks? (?:good|fine|great|correct|solid|right|ok|okay)(?: to me)?|all (?:good|clear|checks passed)",
  "(?:ready|good|safe|ok) to (?:merge|go|ship)|ship it|no changes? (?:needed|required)|not (?:an issue|a problem|a bug)",
  String.raw`(?:\p{L}{1,20} )?(?:замечаний|проблем|ошибок|дефектов|вопросов|багов|находок) (?:\p{L}{1,20} ){0,3}(?:нет|не (?:найдено|обнаружено|выявлено|наш[её]л|нашла|вижу))`,
  "(?:нет|без|не (?:найдено|обнаружено|наш[её]л|нашла|вижу)) (?:замечаний|проблем|ошибок|дефектов)",
  "вс[её] (?:хорошо|ок|чисто|верно)|(?:вс[её] )?в порядке(?! \\p{L})|выглядит (?:хорошо|корректно|нормально)|можно (?:мержить|вливать|сливать)",
];
const ALL_CLEAR = phrases(NOTHING_FOUND, "g");
const BARE_CLEAR =
  /^(?:none|nothing|n a|ok|okay|clean|pass|passed|approved?|нет|ок|одобрено|отсутствуют|не найдено)(?: found| identified| noted)?$/;
const PRAISE = phrases([
  "(?:every|each|all)(?: \\p{L}{1,20}){1,3} (?:is|are) (?:bounded|handled|covered|tested|checked|validated|recorded)",
  "(?:is|are) (?:fine|correct|sound|well[ -]\\p{L}{1,20})|(?:is|are) (?:handled )?(?:correctly|properly)",
  "(?:nice|good|great|excellent|clean|solid) (?:work|job|use|catch|call|refactor|touch|change|coverage)|well done|thanks|thank you",
  "(?:хорошая|отличная) работа|спасибо|сделано (?:правильно|верно|хорошо)|корректно(?=[.!]|$)",
]);
const PRAISE_MARK =
  /^[\s*_[(-]{0,8}(?:✅|✔|✓|👍|\[x\]|(?:praise|positive|good|nice|ok|pass|плюс|хорошо)[*\]]{0,2}[:!\]])|(?:✅|✔️?|✓|[—–|:-] (?:ok|fine|pass|ок))[\s.|*]{0,6}$|\| {0,40}(?:✅|✔️?|✓|ok|pass)(?: \p{L}{1,8})? {0,40}\|/iu;
const CONTRAST = phrases([
  "but|however|except|although|though|unless|until|only|yet|other than|apart from|aside from|once|otherwise(?!,? (?:it|the|this))",
  "но|однако|кроме|хотя|только|если",
]);
const COMPLAINT = phrases([
  "missing|lacks?|no longer|never|should|must|needs?|lost|loses|removed|removes|drop(?:s|ped)|breaks?|broken",
  "wrong|incorrect(?:ly)?|leaks?|leaked|hangs?|crash(?:es)?|swallow(?:s|ed)|ignore[sd]|bugs?|unsafe|race|fails|forever|silently|consider|please|nit|could|might|gone",
  "(?:has|have|with|is) no|without|unbounded|unchecked|untested|injection|vulnerable|off.by.one|(?:does|is|are|do)(?: not|n['’]t)|cannot|can['’]t",
  "нет|не|без|нужн\\p{L}{0,3}|следует|надо|стоит|отсутству\\p{L}{0,4}|(?:потеря|теря|удал[её]н|убран|завис|утечк|слома|пропа)\\p{L}{0,5}",
]);
/** Unlike a complaint, these words are rare in a clean review, unless `NO_HARM` comes first. */
const HARM = phrases([
  "missing|lacks?|no longer|lost|loses|gone|breaks|broken|wrong|incorrect(?:ly)?|leaks?|hangs?|crash(?:es)?|swallow(?:s|ed)",
  "has no|forever|indefinitely|unbounded|unchecked|vulnerable|off.by.one|(?:is|has) a (?:bug|race)",
  "отсутствует|(?:потеря|теря|завис[ан]|утечк|слома|пропа)\\p{L}{0,5}",
]);
const NO_HARM = phrases([
  "no|not|never|nothing|cannot|\\p{L}{1,6}n['’]t|without|(?:check|look|search)(?:ed|s|ing)?|verified|fix(?:es|ed)?|(?:prevent|avoid|handle|guard|cover|add)s?",
  "не|нет|без|провер\\p{L}{1,4}|исправ\\p{L}{1,5}",
]);
/** "No other issues" says that there is one. */
const THE_REST = phrases([
  "no (?:other|further|more|additional)|any other|(?:every|no|any)thing else|the rest|otherwise",
  "других|больше|остальн\\p{L}{1,3}",
]);
const REJECTION =
  /^[^\p{L}]{0,12}(?:(?:verdict|decision|status|result|вердикт|итог)[^\p{L}]{1,8})?(?:(?:i )?request(?:ing)?[ _]changes|changes[ _]requested|needs[ _](?:work|changes)|do not merge|patch is incorrect|требуются (?:правки|доработки)|(?:fail(?:ed)?|reject(?:ed)?|block(?:ed)?)[^\p{L}]{0,8}$|(?:critical|high|major|blockers?)[*:]{1,4} [* ]{0,4}[1-9]\d{0,3}[*. ]{0,4}$)|^[❌✗][^\p{L}]{0,8}$/iu;
const VERDICT =
  /^[^\p{L}]{0,12}(?:overall\b|in summary|to summari[sz]e|in conclusion|(?:i )?(?:request(?:ing)?|recommend) (?:changes|merging|approv)|request_changes|changes requested|needs (?:work|changes)|approved?[^\p{L}]*$|do not merge[^\p{L}]*$|let me know|в целом|итого|требуются (?:правки|доработки))/iu;
const TALLY =
  /^[^\p{L}\d]{0,8}(?:(?:i |we )?found |there (?:is|are) |(?:я )?(?:найден[оаы]?|наш[её]л) )?(?:\d{1,4}|one|two|three|four|five|a few|several|одна|две|три) (?:\p{L}{1,20} ){0,2}(?:issue|problem|finding|bug|проблем|замечани)\p{L}{0,2}(?: found)?[^\p{L}]{0,4}$/iu;

/** The answer to the charter's question, or word on how the review was made. */
const PREFACE = phrases([
  "^[*_ ]{0,4}(?:yes|да)(?=[,.:])",
  "ran (?:no tests|nothing|none)|(?:nothing was|no tests were) run",
  "^[*_ ]{0,4}(?:сливать|мержить|вливать) (?:пока )?нельзя|тесты не запускал\\p{L}{0,3}",
]);

/** Wording is judged on this much of a passage; a longer one is never taken for harmless. */
const LONGEST = 2000;

export function hasMarkup(line: string): boolean {
  return /^(?:#{1,6} |[-*+•] |\d{1,3}[.)] |\*\*|```|~~~|\|)/.test(line);
}

/** "LGTM", "No issues found." and nothing else. */
export function isOnlyAllClear(text: string): boolean {
  if (text.length > 200) return false;
  const rest = text.replace(ALL_CLEAR, "");
  const words = (rest.toLowerCase().match(/\p{L}+/gu) ?? []).join(" ");
  return BARE_CLEAR.test(words) || (words === "" && (rest !== text || PRAISE_MARK.test(text)));
}

export function saysAllClear(text: string): boolean {
  return text.search(ALL_CLEAR) >= 0 || text.split("\n").some(isOnlyAllClear);
}

export function complains(text: string): boolean {
  return COMPLAINT.test(text.slice(0, LONGEST).replace(ALL_CLEAR, ""));
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=\D[.!;]|:\d{1,7}[.!;])\s/);
}

/** Whether a sentence says that something goes wrong, and not that it was ruled out or mended. */
export function reportsHarm(text: string): boolean {
  return text.split(/[.!;]\s|\n|\bbut\b/).some((sentence) => {
    const at = sentence.search(HARM);
    return at >= 0 && !NO_HARM.test(sentence.slice(0, at));
  });
}

/** Whether a passage breaks with the praise around it. */
export function objects(text: string): boolean {
  const turns =
    /^[^\p{L}]{0,8}(?:however|but|that said|actually|edit|correction|однако|но)[ ,:]/iu.test(text);
  return (turns && complains(text)) || /❌|✗/.test(text);
}

export function speaksOfTheRest(text: string): boolean {
  return THE_REST.test(text);
}

/** A verdict against the change, or a count of its problems. */
export function rejects(text: string): boolean {
  return REJECTION.test(text.slice(0, 200)) || (isTally(text) && !/(?<!\d)0 /.test(text));
}

/** Praise, or word that something is in order, with no "but". */
export function isApproving(passage: string): boolean {
  if (passage.length > LONGEST) return false;
  const text = passage.trim();
  if (isOnlyAllClear(text)) return true;
  const rest = text.replace(ALL_CLEAR, "");
  if (CONTRAST.test(rest) || /❌|⚠|✗/.test(text)) return false;
  const others = text.search(THE_REST);
  const earlier = sentencesOf(text.slice(0, Math.max(0, others))).slice(0, -1);
  if (!earlier.every(isApproving)) return false;
  if (PRAISE_MARK.test(text.split("\n", 1)[0] ?? "")) return true;
  return (rest !== text || PRAISE.test(text)) && !COMPLAINT.test(rest);
}

/** A review that opens or closes by saying that it found nothing, and takes none of it back. */
export function concludesAllClear(text: string): boolean {
  const sentences = text.split(/(?<=[.!])\s|\n/);
  const outright = [sentences[0], sentences.at(-1)].some((each) => isOnlyAllClear(each ?? ""));
  return outright && !CONTRAST.test(text) && !speaksOfTheRest(text);
}

/** A verdict, a count of the findings or a farewell. */
export function isVerdict(text: string): boolean {
  const opening = text.trim().slice(0, 200);
  return VERDICT.test(opening) || isTally(opening);
}

export function isPreface(text: string): boolean {
  return PREFACE.test(text.slice(0, LONGEST));
}

/** "I found two problems:" */
export function isTally(text: string): boolean {
  return TALLY.test(text.slice(0, 200));
}

/** Unlike "LGTM" and "No security issues", this leaves no room for a finding after it. */
export function opensWithNoFindings(text: string): boolean {
  return /^[*_ ]{0,4}(?:no (?:issues|problems|findings)(?: found)?|(?:замечаний|проблем) нет)[.!*\n]/i.test(
    text,
  );
}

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
  String.raw`no(?: [\w-]{1,20},?){0,4} ${TROUBLE}(?:${FOUND}|(?= ?(?:[.!,;*)\n]|$)| (?:in|with) ))`,
  String.raw`(?:i |we )?(?:did not|didn['’]t|do not|don['’]t|could not|couldn['’]t) (?:find|see|spot) any(?:thing|(?: [\w-]{1,20}){0,3} ${TROUBLE})`,
  "nothing (?:else )?(?:to (?:report|flag|fix|add)|found|stands out|of note|blocking)|(?:i )?found nothing",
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
const VERDICT =
  /^[^\p{L}]{0,12}(?:overall\b|in summary|to summari[sz]e|in conclusion|(?:i )?(?:request(?:ing)?|recommend) (?:changes|merging|approv)|request_changes|changes requested|needs (?:work|changes)|approved?[^\p{L}]*$|do not merge[^\p{L}]*$|let me know|в целом|итого|требуются (?:правки|доработки))/iu;
const TALLY =
  /^[^\p{L}\d]{0,8}(?:(?:i |we )?found |there (?:is|are) |(?:я )?(?:найден[оаы]?|наш[её]л) )?(?:\d{1,4}|one|two|three|four|five|a few|several|одна|две|три) (?:\p{L}{1,20} ){0,2}(?:issue|problem|finding|bug|проблем|замечани)\p{L}{0,2}(?: found)?[^\p{L}]{0,4}$/iu;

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

/** Praise, or word that something is in order, with no "but". */
export function isApproving(passage: string): boolean {
  if (passage.length > LONGEST) return false;
  const text = passage.trim();
  if (isOnlyAllClear(text)) return true;
  const rest = text.replace(ALL_CLEAR, "");
  if (CONTRAST.test(rest) || /❌|⚠|✗/.test(text)) return false;
  if (PRAISE_MARK.test(text.split("\n", 1)[0] ?? "")) return true;
  return (rest !== text || PRAISE.test(text)) && !COMPLAINT.test(rest);
}

/** A review that opens or closes by saying that it found nothing, and takes none of it back. */
export function concludesAllClear(text: string): boolean {
  const sentences = text.slice(0, LONGEST).split(/(?<=[.!])\s|\n/);
  const outright = [sentences[0], sentences.at(-1)].some((each) => isOnlyAllClear(each ?? ""));
  return outright && !CONTRAST.test(text);
}

/** A verdict, a count of the findings or a farewell. */
export function isVerdict(text: string): boolean {
  const opening = text.trim().slice(0, 200);
  return VERDICT.test(opening) || isTally(opening);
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

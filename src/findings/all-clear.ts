// Tells a plain all-clear, and a tool's progress lines, from every other text.

// Each pattern matches a whole sentence or line and has no free words, for "no credits left for
// comments" is no all-clear. What they do not know is doubtful, which costs a label and no verdict.
const whole = (patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`, "iu");

const TROUBLE =
  "(?:(?:new|obvious|significant|actionable) )?(?:issue|problem|bug|finding|concern|defect|error|violation|comment)s?";
const HERE = "(?: (?:here|(?:in|with) (?:this|the|these) (?:changes?|diff|commit|code|pr)))?";
const NOTHING_FOUND = whole([
  `(?:(?:i |we )?(?:found|see|have)|there (?:are|were)|\\w+ reviewed your changes and found) (?:no|0) ${TROUBLE}${HERE}`,
  `(?:no|0) ${TROUBLE}(?: (?:were )?(?:found|detected|identified|to report))?${HERE}`,
  `(?:i |we )?(?:did not|didn't|do not|don't) (?:find|see) any ${TROUBLE}${HERE}`,
  "(?:i )?found nothing|nothing (?:found|to (?:report|flag))|lgtm|looks good(?: to me)?",
  "all (?:good|clear|checks passed)|patch is correct",
  "(?:замечаний|проблем|ошибок) (?:нет|не (?:найдено|обнаружено))|(?:нет|без) замечаний",
]);
/** An all-clear only where nothing else is said: in a review, "OK" may answer any question. */
const ASSENT = whole([
  "(?:(?:verdict|result|status): )?(?:ok|clean|pass(?:ed)?|approved?|success)",
]);

/** What a tool prints when it has come to its end and found nothing, unless it says otherwise. */
const FINISHED = whole([
  "(?:(?:code )?review|analysis|scan) (?:finished|completed?|done)(?: successfully)?|actionable comments posted: 0",
  "found 0 (?:warnings and 0 )?errors|success: no issues found in [1-9]\\d* source files?",
  "finished `?\\w+`? (?:profile )?\\[[^\\]]*\\] target\\(s\\) in [\\d.ms ]+",
  "your code has been rated at 10\\.00/10(?: \\(previous run: [^)]*\\)?)?",
  "ran [1-9]\\d* rules? on [1-9]\\d* files?: 0 findings",
  "(?!error|fail|skip|warn)[\\w-]+(?: \\([\\d.ms ]+\\) -|:) no (?:findings|issues found)",
]);
const PROGRESS = whole([
  "(?:starting(?: \\w+(?= review))?|connecting|preparing|setting up|analy[sz]ing|reviewing|scanning|summari[sz]ing|running|loading|fetching)" +
    "(?: (?:the|to|in|your|review|service|sandbox|analysis|plain|text|mode|code|diff|changes|files?|[1-9]\\d*)){0,8}",
  "(?:checking|compiling) [\\w-]+ v\\d\\S*(?: \\(.*)?|go: downloading \\S+ \\S+",
  "finished in [\\d.]+m?s on [1-9]\\d* files?(?: with \\d+ rules)?(?: using \\d+ threads)?",
  "checked [1-9]\\d* files? in [\\d.]+m?s|no fixes applied|[\\w-]+ \\([\\d.]+m?s",
  "(?:code )?review|checked for bugs and claude\\.md compliance|generated with claude code",
]);

const LONGEST_LINE = 300;

/** The sentences of a text, without the marks around them. */
function sentencesOf(text: string): string[] {
  return text
    .split(/\n|(?<=\p{L}[.!])\s|(?<=lgtm|good),? (?:[—–-] )?(?=no )/iu)
    .map((sentence) =>
      sentence.length > LONGEST_LINE
        ? sentence
        : sentence
            .replace(/\]\([^()]*\)|\*\*|\[(?=claude)/gi, "")
            .replaceAll("’", "'")
            .replace(/^[^\p{L}\d❌✗✖⚠]+|[^\p{L}\d?❌✗✖⚠]+$/gu, ""),
    )
    .filter((sentence) => sentence !== "");
}

/** Whether the whole text says that a review took place and found nothing, and says no more. */
export function isAllClear(text: string): boolean {
  if (text.length > 20_000) return false;
  const said = sentencesOf(text).filter((sentence) => !PROGRESS.test(sentence));
  const clear = (sentence: string): boolean =>
    [NOTHING_FOUND, ASSENT, FINISHED].some((pattern) => pattern.test(sentence));
  return said.length > 0 ? said.every(clear) : /^\s*[✅✔👍]\ufe0f?\s*$/u.test(text);
}

/** Whether any one sentence gives the all-clear, whatever else the text says. */
export function givesAllClear(text: string): boolean {
  return sentencesOf(text).some((sentence) => NOTHING_FOUND.test(sentence));
}

/** Whether a line says only how far a tool has got. */
export function isProgress(line: string): boolean {
  return sentencesOf(line).every((sentence) => PROGRESS.test(sentence) || FINISHED.test(sentence));
}

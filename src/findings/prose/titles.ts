/** What a heading or a label announces. */
export type TitleKind =
  /** Praise, or what was checked and found in order. */
  | "fine"
  /** A summary, a verdict or an account of the change. */
  | "summary"
  /** A list of findings: "Critical issues". */
  | "problems"
  /** A subject under which anything may follow: "Security". */
  | "topic"
  | "other";

const oneOf = (list: string): RegExp => new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`);

// A title counts only if all its words are known: "Summary endpoint hangs" is a finding.
const FINE = oneOf(`strengths? positives? praise good great nice well highlights? kudos liked? pros
  commendations? fine ok okay checked verified passed passing cleared correct correctly sound solid
  dismissed ruled nonissues? works handled
  хорош.* плюсы сильные положительн.* достоинства понравилось похвал.* удачн.* проверено проверил[аи]?
  проверенн.* порядке корректно нормально ок`);
const SUMMARY = oneOf(`summary overview verdict conclusions? assessment overall tldr tl decision
  walkthrough scope context background statistics stats metrics score rating reviewed changed
  ready readiness approval methodology method steps plan thoughts bottom does totals? legend
  итог[иа]? итого итогов.* резюме выводы? вердикт заключение обзор сводка кратко оценка решение
  статистика контекст`);
const PROBLEMS =
  oneOf(`issues problems findings bugs defects concerns risks warnings errors blockers?
  blocking nonblocking critical major minor high medium moderate low important nits nitpicks? must
  should suggestions recommendations improvements? violations vulnerabilities gaps weaknesses comments
  questions observations notes optional required requested consider attention info p[0-4] cons
  проблемы замечания ошибки баги дефекты находки риски критичн.* критическ.* важн.* серьезн.* мелочи
  незначительн.* блокер.* блокирующ.* предложения рекомендации предупреждения вопросы улучш.*
  высок.* средн.* низк.* исправить`);
const TOPICS = oneOf(`review report results? analysis details detailed feedback security performance
  correctness testing tests? coverage style maintainability readability documentation architecture
  design quality handling reliability concurrency checklist checks files changes general other
  ревью отчет результаты? анализ безопасность производительность корректность тесты стиль прочее`);
const FILLER =
  oneOf(`a an the and or of to for in on with by as is are was were be that this it i we
  s ve what which things areas? items? points? aspects? parts? code pr mr pull request change diff
  commit done did found looks? seems? also all key main final additional further potential possible
  priority severity level fix fixed address have before merge merging needs? out practices? next
  action executive quick brief dr line error everything else considered but top new identified
  test при что и в на по с не все было кода? сделано стороны моменты места найденные общ.* основные
  приоритет.* изменени.* нужно стоит можно также еще я краткое`);

const FINE_PHRASE = new RegExp(
  [
    "^(?:what|things|areas) (?:i|we) (?:also )?(?:checked|verified|looked at|examined|tested|traced)",
    "^(?:also )?(?:checked|verified|reviewed|examined|considered|looked at) (?:.* )?(?:fine|ok|correct|sound|clean|safe|good|dismissed|rejected|holds?|not? (?:an? )?(?:issue|problem|concern|bug|defect|finding|flagg|report)\\w*)(?: found)?$",
    "^(?:not? (?:an? )?|non )(?:issues?|problems?|concerns?|findings?|bugs?|flagged|reported)(?: found| here)?$",
    "^(?:false positives|no (?:action|changes?) (?:needed|required))$",
    "^(?:что )?(?:я )?провер(?:ено|ил|ила|или) .*(?:нет|порядке|не (?:найдено|нашел|выявлено|подтвердилось)|без \\S+)$",
    "^(?:без замечаний|(?:замечаний|проблем) нет|не проблем[аы])$",
  ].join("|"),
);

function wordsOf(title: string): string[] {
  return (
    title
      .toLowerCase()
      .replaceAll("ё", "е")
      .replace(/\([^()]*\)|<[^<>]*>/g, (aside) => (/^\((?:fine|ok|no )/.test(aside) ? aside : " "))
      .match(/\p{L}[\p{L}\d]*/gu) ?? []
  );
}

export function kindOfTitle(title: string): TitleKind {
  if (title.length > 120) return "other";
  const words = wordsOf(title);
  const phrase = words.join(" ");
  if (FINE_PHRASE.test(phrase)) return "fine";
  if (/^(?:nice|good) to (?:have|fix)s?$|^non blocking/.test(phrase)) return "problems";
  if (/^what (?:has )?changed$|^changes$|^recommended actions?$/.test(phrase)) return "summary";
  const lists = [FINE, SUMMARY, PROBLEMS, TOPICS, FILLER];
  if (!words.every((word) => lists.some((list) => list.test(word)))) return "other";
  const has = (list: RegExp): boolean => words.some((word) => list.test(word));
  if (has(FINE)) {
    if (words.includes("не")) return "other";
    if (/to be |needs? |нужно /.test(phrase)) return "topic";
    const neutral = /^(?:observations|notes|findings|comments|замечания)$/;
    const mixed = words.some((word) => PROBLEMS.test(word) && !neutral.test(word));
    const dismissed = /dismissed|ruled|cleared/.test(phrase);
    return mixed && !dismissed ? "topic" : "fine";
  }
  if (has(SUMMARY)) return "summary";
  if (has(PROBLEMS)) return "problems";
  return has(TOPICS) || phrase === "error handling" ? "topic" : "other";
}

/** A part of one finding. A second "place", "line", "problem" or "grade" opens the next finding. */
export type Field = "place" | "line" | "problem" | "grade" | "detail";

const FIELDS: [Field, RegExp][] = [
  [
    "place",
    /^(?:files?|path|locations?|where|file(?: and)? lines?|файлы?|место|где|расположение)$/,
  ],
  ["line", /^(?:lines?|line numbers?|строк[аи])$/],
  [
    "problem",
    /^(?:the )?(?:issue|problem|finding|bug|defect|concern|проблема|замечание|ошибка|суть)$/,
  ],
  ["grade", /^(?:severity|priority|важность|серьезность|приоритет|критичность|уровень)$/],
  [
    "detail",
    /^(?:(?:suggested|recommended|proposed|possible|current|the|issue|failure|exploit|root|user|hidden) )?(?:fix|solution|suggestion|recommendation|remediation|change|code|description|details?|explanation|impact|consequences?|risk|scenario|cause|reason|rationale|evidence|example|title|category|type|confidence|status|rule|cwe|references?|note|before|after|expected|actual|trigger|effort|repro|reproduction|why(?: .{1,30})?|how(?: to \w+)?|what(?: s wrong| is wrong| happens)?|описание|исправление|решение|рекомендация|предложение|последствия|влияние|сценарий|пример|причина|категория|почему(?: .{1,30})?|как исправить|что не так|что делать)$/,
  ],
];

export function fieldOf(label: string): Field | null {
  // "Issue 2" is a title.
  if (label.length > 60 || /\p{L}[ #№]+\d/u.test(label)) return null;
  const phrase = wordsOf(label).join(" ");
  return FIELDS.find(([, pattern]) => pattern.test(phrase))?.[0] ?? null;
}

/** The words that lead a line, in bold or before a colon, and what follows them. */
export function labelOf(line: string): { label: string; rest: string; bold: boolean } | null {
  const opening = line.slice(0, 400);
  const bold = /^[^\p{L}`*_]{0,12}(\*\*|__)(.+?)\1:?/u.exec(opening);
  const match = bold ?? /^()([^:`.]{1,60})(?::(?=\s|$)| [—–] )/.exec(opening);
  if (!match) return null;
  return { label: match[2] ?? "", rest: line.slice(match[0].length).trim(), bold: bold !== null };
}

import { words } from "./words.ts";

// Every repeat in this file is bounded, so that a search takes linear time.

const PROGRAMS =
  "git|gh|grep|rg|ast-grep|npm|npx|pnpm|yarn|cargo|pytest|mypy|ruff|eslint|oxlint|tsc|mvn|gradle|dotnet|semgrep|golangci-lint|terraform|kubectl|docker|swift|flutter|bundle|jq|curl|pip|uv|bash|sh|node|python3?|make|go|find|cat|ls|sed";

/** The start of a code span that holds a command line. */
export const COMMAND_LINE = new RegExp(
  String.raw`^(?:\$ )?(?:(?:${PROGRAMS}) |\./|[a-z][\w-]{0,30} (?:[\w-]{1,30} )?--?[a-z])`,
);

export const RUN_IT = words("(?:run|execute|запус[тк]~|выполн~|прогон~):? `[^`]{1,200}`");

export const BARE_COMMAND = words(
  "git (?:diff|log|grep|show|blame|status)|gh pr [a-z]{1,12}|(?:npm|pnpm|yarn) (?:run|test|audit)",
  "go (?:test|vet|build)|cargo (?:test|clippy|check)|make (?:test|lint|check)|grep -[a-z]{1,6}",
  "pytest|mypy|ruff|pylint|eslint|oxlint|tsc|semgrep|golangci-lint",
);

export const PATH =
  /(?<![\w./*-])(?!(?:node|vue|next|react)\.js)(?:[\w./*-]{0,120}[\w*]\.(?:md|json|ya?ml|toml|[cm]?[jt]sx?|py|go|rs|java|rb|cs|sh|sql|tf|lock|txt|xml|env|ps1|\*)|\.?[\w*-]{1,40}\/(?:[\w.*-]{1,40}\/){0,8}\*{0,2}|(?:src|lib|tests?|docs|internal|pkg|cmd)\/[\w./*-]{1,120})(?![\p{L}\d/])/giu;

/** A code span that is only the ending of a file's name. */
export const ENDING = /^\*?\.[a-z]{1,6}$/;

/** A code span that is more than a name: a call, an operator, an attribute, several tokens. */
export const EXPRESSION = /[(=#@!*{^\\ ]/;

/** Code that stands in prose with no backticks: a call, a constant, snake_case or camelCase. */
export const BARE_CODE =
  /(?<![\w.])(?:[\w.]{2,60}\(\)|[A-Za-z]{2,30}(?:_[A-Za-z\d]{1,30}){1,6}|[a-z]{2,30}(?:[A-Z][a-z]{2,30}){1,6}|console\.log)(?!\w)/g;

export const CONSTRUCT = words(
  "empty (?:catch|except)|bare except|commented.out|todos?|fixme|trailing white ?space|merge markers?",
  "unused (?:import|variable|parameter)s?|(?:wildcard|circular) imports?|zero.width",
  "(?:pascal|camel|snake|kebab).?case|pep.?8|import order|mutable default|magic numbers?|shadow(?:s|ed|ing)",
  "floating promises?|uninitiali[sz]ed|relative imports?|not defined|without justification|concatenation in loops?",
  "пуст~ (?:блок~ )?(?:catch|except)|закомментированн~|неиспользуем~ (?:импорт|переменн|параметр)~",
);

const NUMBER = String.raw`\d[\d,.]{0,9}|one|two|three|four|five|ten|од(?:ин|н[аоу]~)|дв(?:а|е|ух)|тр(?:и|[её]х)|пят[ьи]|десят[ьи]`;
const LIMIT = `at (?:most|least)|(?:more|less|fewer|longer|shorter|deeper|greater|larger) than|under|over|below|above|within|up to|exceeds?|exactly|(?:max|min)(?:imum)?(?: of)?:?|[<>≤≥]=?|бол(?:ее|ьше)|мен(?:ее|ьше)|длиннее|короче|глубже|выше|ниже|максимум|минимум|ровно|превыша~`;
const UNIT =
  "%|ms|s|(?:milli)?seconds?|minutes?|lines?|char(?:acter)?s?|words|levels|[kmg]b|px|parameters|arguments|мс|сек~|минут~|строк~|символ~|уровн~|[кмг]б";

export const BOUND = words(
  `(?:${LIMIT}) ?(?:${NUMBER})(?: ?(?:${UNIT}))?`,
  String.raw`\d{1,9}\+?[ -]?(?:${UNIT})|\d{1,9} ?(?:/ ?(?:min|sec|s|h)|or (?:more|less|fewer))`,
);

export const FORMAT = words(
  "(?:as|in|return|output|reply|respond|emit|print)(?: \\p{L}{1,12}){0,2} (?:json|yaml|sarif|csv)",
  "(?:file|path):line|file (?:path )?and line|line numbers?|in (?:this|the following|the exact) format|exit (?:code|status)",
  "(?:critical|blocker|high) ?[/|,] ?(?:high|major|medium|should-fix|important)",
  '(?:print|state|say|reply|output|выведи|напиши|ответь):? [`"«][^`"»]{1,120}[`"»]|outside the json',
  "in the format|(?:save|write|consolidate|append)(?: it| them)? (?:in)?to `[^`]{1,120}`|(?:no|any) (?:critical|high)",
  "в формате|(?:верни|выведи|ответ)~ (?:в )?(?:json|yaml)|файл:строка|номер~ строк~|код~ (?:возврата|выхода)",
);

/** Faults that have a name, and on which two readers would agree. */
export const FAULT = words(
  "injection|xss|csrf|ssrf|xxe|traversal|escalation|bypass~|deseriali[sz]~|overflows?|cves?|cwe|saniti[sz]~",
  "races?|deadlocks?|leak~|n\\+1|off.by.one|unbounded|blocking|infinite|mutable|panics?|crash~|allocations?",
  "swallow~|silent~|silenced|suppress~|ignored|hard.?coded|missing|lacks?|without|duplicat~|dead code|stale",
  "un(?:handled|checked|validated|tested|used|closed|safe|trusted|escaped|reachable|awaited)|deprecated|insecure",
  "concatenat~|interpolat~|orphaned|flaky|breaking|redundant|unsaniti[sz]ed|unauthenticated|mismatch~|plain.?text",
  "инъекци~|переполнени~|гонк~|взаимоблокировк~|утечк~|бесконечн~|паник~|проглоч~|проглат~|подавл~|игнорир~",
  "захардко~|отсутству~|без|дублир~|м[её]ртв~ код~|не(?:обработанн|проверенн|закрыт|используем|достижим)~",
);

/** Things that a reader can point at in code or in a review. */
export const SUBJECT = words(
  "functions?|methods?|class(?:es)?|interfaces?|variables?|fields?|param~|arguments?|imports?|calls?|callers?",
  "loops?|branch(?:es)?|catch~|errors?|exceptions?|fallbacks?|null|nil|undefined|inputs?|returns?",
  "time.?outs?|deadlines?|retr(?:y|ies)|locks?|threads?|transactions?|quer(?:y|ies)|index(?:es)?|columns?",
  "requests?|endpoints?|ports?|secrets?|tokens?|passwords?|credentials?|logs?|logging|tests?|asserts?",
  "files?|lines?|diff|commits?|comments?|messages?|examples?|severity|schemas?|backups?|keys?|headers?|bugs?",
  "findings?|fix(?:es)?|summary|tables?|counts?|databases?|packages?|elements?|values?|paths?|locations?",
  "функци~|метод~|класс~|интерфейс~|переменн~|пол[еяю]|параметр~|аргумент~|импорт~|вызов~|цикл~|ветк~",
  "ошибк~|ошибок|исключени~|ввод~|тайм.?аут~|дедлайн~|повтор~|блокировк~|поток~|транзакци~|запрос~",
  "индекс~|секрет~|токен~|парол~|лог(?:и|ах|ов|ир~)?|тест~|файл~|строк~|дифф~|коммит~|комментари~|сообщени~",
  "замечани~|находк~|исправлени~|таблиц~|пакет~|элемент~|значени~|пут[ьи]|пример~|схем~|ключ(?:и|а|ей)?|заголов~",
);

/** Asks for an act that shows in a trace or a review, or for a yes or a no. */
export const ACTION = words(
  "check|verify|confirm|validate|flag|report|search|find|look for|read|open|list|quote|cite|count|compare|trace",
  "run|execute|detect|extract|create|write|mark|label|include|add|remove|skip|reject|return|use|prefer|avoid",
  "merge|keep|end with|reference|recommend|categori[sz]e|scan|parse|ask|explain|do not|don['’]t|never",
  String.raw`(?<=^|[:,] )(?:is|are|does|do|can|has|have)(?= [^?]{1,200}\?)`,
  "провер(?:ь|ьте|ить|яй~)|убеди~|най[дт]и~|(?:по)?ищи~|прочит~|прочти~|открой~|перечисл~|(?:про)?цитиру~",
  "сравни(?:те|ть)?|отме(?:ть|чай)~|сообщ(?:и|ай|ите|айте)|укажи~|указывай~|запус[тк]~|выполни~|используй~|ли",
  "добав(?:ь|ляй)~|удал(?:и|яй)(?:те)?|созда[йт]~|пропус(?:ти|кай)~|избегай~|верни~|не \\p{L}{2,15}[аяу]й(?:те)?|никогда",
);

export const ABSOLUTE = words(
  "must|never|always|every|each|all|only|no|not|don['’]t|cannot|required|forbidden",
  "долж(?:ен|н[аоы])|обяза~|никогда|всегда|кажд~|вс[ея]|всех|только|не|нет|нельзя|запрещ~",
);

/** Forbids or demands the name that follows, which makes it something to search for. */
export const BAN = words(
  "(?:no|never|not|don['’]t|avoid|forbid|ban|flag|instead of|must)(?: (?:use|call|import|any|every|be))? `[^`]{1,80}`",
  "(?:не|нет|никаких|избегай~|запре[тщ]~|вместо|нельзя)(?: (?:использ|вызыва|импортир)~)? `[^`]{1,80}`",
);

/** Speaks about the reviewer or the review, and asks for nothing in the code. */
export const ATTITUDE = words(
  "^(?:you(?! must| should| need)|your|remember|think|be(?! sure)|focus on|assume)|your (?:job|goal|role|mission)",
  "^(?:ты(?! долж)|тво[яй]|ваша|помни~|думай~|будь~|сосредоточ~)",
);

/** What a search for the named code cannot tell: its purpose, or where a value comes from. */
export const CONTEXT = words(
  "user.(?:controlled|input|provided)|untrusted|unvalidated|hot paths?|recoverable|unnecessar~|excessive~|shared",
  "misuse|suffices?|needed|likely|large|complex|where|when|that|which|whether",
  "пользовательск~|недоверенн~|лишн~|избыточн~|ненужн~|сложн~|больш[иоа][ейя]|где|когда|котор~",
);

export const QUALITY = words(
  "good|bad|best|better|clean|clear(?:ly|er)?|unclear|clarity|elegant|readab~|maintainab~|quality|(?:im)?proper(?:ly)?|appropriate~|adequate~",
  "reasonabl~|sensibl~|meaningful|idiomatic|robust|simpl~|thorough~|comprehensive~|careful~|effective~|efficien~",
  "optim~|consisten~|correct(?:ly|ness)?|constructive|actionable|helpful|useful|relevant|important|(?:in)?sufficient~",
  "pragmatic|well.(?:written|designed|structured|named|organi[sz]ed)|modern|strong|overall|practices?|principles?|strateg~|opportunit~|smells?|over.?engineer~|enough|overly|too (?:many|much)|clever|taste|styl(?:e|istic)|aesthetic~|speculative|confiden~",
  "хорош~|плох~|лучш~|чист~|понятн~|ясн~|элегантн~|чита[еб]~|поддерживаем~|качеств~|правильн~|корректн~",
  "адекватн~|разумн~|осмысленн~|идиоматичн~|над[её]жн~|тщательн~|внимательн~|аккуратн~|эффективн~|оптимальн~",
  "красив~|уместн~|подходящ~|достаточн~|важн~|полезн~|конструктивн~|практик~|принцип~",
);

export const HEDGE = words(
  "consider|try to|maybe|perhaps|might|generally|usually|typically|ideally|probably|potential~|etc",
  "(?:if|when|where|whenever) (?:possible|needed|necessary|practical|applicable|in doubt)|as needed|seems?|feels?",
  "по возможности|при необходимости|желательно|(?:по)?стара[йт]~|возможно|обычно|как правило|подума~|кажется",
);

export const DEPENDS = words(
  "it depends|depend(?:s|ing) on (?:the )?(?:context|situation|case)|judge?ment|common sense|case.by.case",
  "trade.?offs?|balanc~|as you see fit|your discretion|makes? sense",
  "(?:зависит|в зависимости) от (?:контекст|ситуаци|случа)~|по ситуации|усмотрени~|здрав~ смысл~|баланс~|компромисс~",
);

// Patterns for what a program could check in a charter's rule: commands, paths, bounds, formats.

import { words } from "./words.ts";

// Every repeat is bounded, so that a search takes linear time.

const PROGRAMS =
  "git|gh|grep|rg|cd|mkdir|wc|test|bun|deno|poetry|black|prettier|biome|ast-grep|npm|npx|pnpm|yarn|cargo|pytest|mypy|ruff|eslint|oxlint|tsc|mvn|gradle|dotnet|semgrep|golangci-lint|terraform|kubectl|docker|swift|flutter|bundle|jq|curl|pip|uv|bash|sh|node|python3?|make|go|find|cat|ls|sed";

/** The start of a code span that holds a command line. */
export const COMMAND_LINE = new RegExp(
  String.raw`^(?:\$ )?(?:(?:${PROGRAMS}) |\./|[a-z][\w-]{0,30} (?:[\w-]{1,30} )?--?[a-z])`,
);

export const RUN_IT = words("(?:run|execute|запус[тк]~|выполн~|прогон~):? `[^`]{1,200}`");

export const BARE_COMMAND = words(
  "git (?:diff|log|grep|show|blame|status)|gh pr [a-z]{1,12}|(?:npm|pnpm|yarn) (?:run|test|audit)",
  "go (?:test|vet|build)|cargo (?:test|clippy|check)|make (?:test|lint|check)|grep -[a-z]{1,6}",
  "pytest|mypy|ruff|pylint|flake8|eslint|oxlint|tsc|semgrep|golangci-lint|prettier|gofmt|rustfmt|clippy",
);

/** Names a check or a tool by what it does, with no command line. */
export const TOOL = words(
  String.raw`(?:tests?|lint~|builds?|ci|checks|pipeline|typecheck|suite)(?: \p{L}{1,12}){0,2} (?:pass(?:es|ing|ed)?|succeeds?|green)`,
  String.raw`(?:run|execute)(?: \p{L}{1,12}){0,2} (?:tests?|lint~|build|suite|formatter)|compiles|type errors?|merge conflicts?`,
  String.raw`(?:use|invoke|call|load|dispatch|spawn|launch)(?: \S{1,60}){0,4} (?:tool|skill|subagent)|grep|glob`,
  "read.only|(?:known|for) cves|(?:not|never) (?:edit|modify|commit|push)|snyk|dependabot",
  String.raw`(?:(?:авто)?тест|сборк|линт|билд|проверки|ci)~(?: [\p{L}-]{1,12}){0,2} (?:проход|прош[её]?л|зел[её]н)~|компилируется`,
  "(?:запус[тк]|прог[оа]н)~ (?:тест|линтер|сборк)~|известн~ cve|конфликт~ (?:слияния|мержа)|ошиб~ типов",
  "только (?:для )?чтени~|не (?:редактиру|коммит|изменя|прав[иь]|пуш)~",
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
  "empty (?:catch|except)|bare except|commented.out|todos?(?! list)|fixme|trailing white ?space|merge markers?",
  "unused (?:import|variable|parameter)s?|(?:wildcard|circular) imports?|zero.width",
  "(?:pascal|camel|snake|kebab).?case|pep.?8|import order|mutable default|magic numbers?|shadow(?:s|ed|ing)",
  "floating promises?|uninitiali[sz]ed|relative imports?|not defined|without justification|concatenation in loops?",
  "console[. ](?:logs?|statements?)|(?:print|debug|debugger) statements?|inline styles?|alt (?:text|attribute)s?",
  "jsdoc|type (?:hints|annotations)|return types?|strict mode|any.? types?|import cycles?|circular dependenc~",
  "httponly|samesite|conventional commits?|lock.?files?|line length|trailing (?:newline|comma|space)s?",
  "циклическ~ (?:импорт|зависимост)~|висящ~ промис~|магическ~ чис~|инлайн~.стил~|alt.текст~|аннотаци~ типов|без обоснования",
  "пуст~ (?:блок~ )?(?:catch|except)|закомментированн~|неиспользуем~ (?:импорт|переменн|параметр)~",
);

const NUMBER = String.raw`\d[\d,.]{0,9}|one|two|three|four|five|ten|од(?:ин|н[аоу]~)|дв(?:а|е|ух)|тр(?:и|[её]х)|пят[ьи]|десят[ьи]`;
const LIMIT = `at (?:most|least)|(?:more|less|fewer|longer|shorter|deeper|greater|larger) than|under|over|below|above|within|up to|exceeds?|exactly|(?:max|min)(?:imum)?(?: of)?:?|[<>≤≥]=?|бол(?:ее|ьше)|мен(?:ее|ьше)|длиннее|короче|глубже|выше|ниже|максимум|минимум|ровно|хотя бы|превыша~`;
const UNIT =
  "%|ms|s|(?:milli)?seconds?|minutes?|lines?|char(?:acter)?s?|words|levels|files|sentences|items|findings|[kmg]b|px|parameters|arguments|мс|сек~|минут~|строк~|символ~|уровн~|[кмг]б";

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
  "file[/+]line|(?:verdict|output|report|response) format|critical or (?:high|important|warning)",
  "в формате|(?:верни|выведи|ответ)~ (?:в )?(?:json|yaml)|файл(?::| и )строк~|номер~ строк~|код~ (?:возврата|выхода)",
);

/** The parts of a report or a file, named without their exact form. */
export const LAYOUT = words(
  "format|verdict|template|sections?|table|heading|output|sorted|ordered|one.line|frontmatter|prefix~|suffix~|imports|by severity|severity levels?|current branch",
  "формат(?:а|е|ом)?|вердикт~|шаблон[уе]?|раздел(?:ы|е|а|ов)?|секци~|таблиц~|вывода?|отсортир~|префикс~|суффикс~",
  "импорт(?:ы|ов)|одн~ строк~|по (?:серь[её]зности|критичности)|текущ~ ветк~",
);

/** A fixed word of a report, or a slot of its template. */
export const KEYWORD =
  /\b(?:APPROVED?|BLOCK(?:ED)?|PASS|FAIL|REQUEST.CHANGES|LGTM|CRITICAL|HIGH|MEDIUM|LOW|WARNING|YYYY)\b|\[[\w /|-]{2,60}\](?!\()/g;

/** What is done to a named file, which shows in a trace or a diff. */
export const ON_FILE = words(
  "read~|write|save|create|append|edit|modify|updated?|generate|skip|commit~|exists?|output|load|must|never",
  "прочит~|прочти~|запиши~|сохрани~|созда~|обнов~|пропус~|долж~|никогда",
);

/** Forbids or demands the name that follows, which makes it something to search for. */
export const BAN = words(
  "(?:no|never|not|don['’]t|avoid|forbid|ban|flag|instead of|must)(?: (?:use|call|import|any|every|be))? `[^`]{1,80}`",
  "(?:не|нет|никаких|избегай~|запре[тщ]~|вместо|нельзя)(?: (?:использ|вызыва|импортир)~)? `[^`]{1,80}`",
);

// Patterns for the words of a rule that a reader could check, or that are left to judgement.

import { words } from "./words.ts";

// Every repeat is bounded, so that a search takes linear time. ^ is the start of the rule; in
// ACTION and CONDITION, of any clause.

/** Faults that have a name, and on which two readers would agree. */
export const FAULT = words(
  "injection|xss|csrf|ssrf|xxe|traversal|escalation|bypass~|deseriali[sz]~|overflows?|cves?|cwe|saniti[sz]~",
  "races?|deadlocks?|leak~|n\\+1|off.by.one|unbounded|blocking|infinite|mutable|panics?|crash~|allocations?",
  "swallow~|silent~|silenced|suppress~|ignored|hard.?coded|missing|lacks?|without|duplicat~|dead code|stale",
  "un(?:handled|checked|validated|tested|used|closed|safe|trusted|escaped|reachable|awaited)|deprecated|insecure",
  "concatenat~|interpolat~|orphaned|flaky|breaking|redundant|unsaniti[sz]ed|unauthenticated|mismatch~|plain.?text",
  "wrong|incorrect~|invalid|broken|breaks?|fail(?:s|ed|ing|ures?)?|expos~|vulnerab~|attacks?|exploit~|reentrancy|idor|toctou",
  "spoof~|hijack~|replay|corrupt~|data loss|re.renders?|un(?:authori[sz]ed|protected|encrypted|related)|outdated|raw",
  "omit~|logic errors?|bugs?|drift|violat~|forg[eo]t~|lost|empty|regressions?|flaws?",
  "неверн~|ошибочн~|слом~|лома~|уязвим~|атак~|потер~|устаревш~|наруш~|забыт~|пуст(?:ой|ая|ое|ые|ых)|баг(?:и|ов|а)?|регресси~",
  "санитиз~|эксплуат~|эксплойт~|раскрыв~|утека~|небезопасн~|конкатенаци~|расхождени~|ререндер~|обход~|падени~|пада[ею]т|сбо[йеия]в?",
  "невалидн~|некорректн~|хардкод~|пропущенн~|в открытом виде|не хватает|молча",
  "инъекци~|переполнени~|гонк~|взаимоблокировк~|утечк~|бесконечн~|паник~|проглоч~|проглат~|подавл~|игнорир~",
  "захардко~|отсутству~|без|дублир~|м[её]ртв~ код~|не(?:обработанн|проверенн|закрыт|используем|достижим)~",
);

/** Things that a reader can point at in code or in a review. */
export const SUBJECT = words(
  "components?|attributes?|events?|mutations?|functions?|methods?|variables?",
  "constants?|fields?|param~|arguments?|imports?|calls?|callers?|types?|ids?|values?",
  "loops?|catch~|errors?|exceptions?|fallbacks?|null~|nil|undefined|inputs?|edge cases?|boundar~|state|behaviou?r",
  "time.?outs?|deadlines?|retr(?:y|ies)|locks?|threads?|async|await~|promises?|goroutines?|mutex|pointers?|buffers?",
  "transactions?|quer(?:y|ies)|index(?:es)?|columns?|schemas?|migrations?|sql|cached?|paginat~|idempoten~|atomic~|rollback",
  "requests?|responses?|endpoints?|routes?|ports?|headers?|cookies?|urls?|uploads?|webhooks?|status codes?|rate.limit~",
  "secrets?|tokens?|passwords?|credentials?|keys?|sensitive|pii|permissions?|privileg~|authori[sz]~|authenticated",
  "encrypt~|hash~|cors|https|tls|jwt|(?:server|client).side|env|config|logs?|logged|stack traces?|messages?",
  "handlers?|hooks?|props|connections?|listeners?|cleanup|aria|keyboard|accessib~|operations?|commands?|paths?",
  "tests?|assert~|mocks?|diff|lines?|readme|changelog|docstrings?|backward~|acceptance criteria|spec",
  "findings?|severity|summary|fix(?:es)?|evidence|examples?|locations?|blocker|snippets?|scenarios?|remediation",
  "функци(?:[яиюй]|ей|ях|ям)|метод~|переменн~|пол[еяю]|параметр~|аргумент~|импорт~|вызов~|цикл~",
  "ошибк~|ошибок|исключени~|ввод~|тайм.?аут~|дедлайн~|повтор~|блокировк~|поток~|транзакци~|запрос~",
  "индекс~|секрет~|токен~|парол~|лог(?:и|ах|ов|ир~)?|тест~|строк~|дифф~|сообщени~",
  "компонент~|атрибут~|событи~|констант~|тип(?:ы|ов|а)?|граничн~|состояни~|поведени~|асинхронн~|буфер~|указател~",
  "миграци~|к[эе]ш~|пагинаци~|идемпотентн~|атомарн~|откат~|ответ(?:ы|а|ов|ах)|эндпоинт~|маршрут~|прав(?:а|ами)? доступа",
  "авторизаци~|шифров~|х[эе]ш~|конфиг~|обработчик~|хук~|соединени~|операци~|команд[аыу]|мок(?:и|ов)?|спецификаци~|сценари~",
  "входн~|привилеги~|роут~|чувствительн~|ф[оэ]л+б[эе]к~|кук[иа]|границ~|стек.?трейс~|вызывающ~|серь[её]зност~|критичност~",
  "замечани~|находк~|исправлени~|фикс(?:а|ы|ом)?|блокер~|значени~|пут[ьи]|пример~|схем~|ключ(?:и|а|ей)?|заголов~",
);

/** Asks for an act that shows in a trace or a review, or for a yes or a no. */
export const ACTION = words(
  "^(?:verify|check|confirm|ensure|validate|flag|look for|search|find|detect|identify|make sure|reject|require|enforce)",
  "^(?:trace|compare|watch for|scan|count|test|map|locate|cross.reference|read|open|list|quote|cite|report|include)",
  "^(?:state|say|name|write|record|note|mark|add|remove|use|return|explain|describe|show|give|set|call|create|implement)",
  "^(?:update|group|rank|sort|order|classify|categori[sz]e|summari[sz]e|extract|skip|stop|ask|present|start|end|begin)",
  "^(?:post|load|fetch|get|document|store|pass|wrap|replace|run|execute|suggest|propose|wait|link|no|never|avoid|do not|don['’]t)",
  String.raw`^(?:is|are|does|do|can|has|have|did|was|were|any)(?= [^?]{1,200}\?)`,
  "провер(?:ь|ьте|ить|яй~)|убеди~|най[дт]и~|(?:по)?ищи~|прочит~|прочти~|открой~|перечисл~|(?:про)?цитиру~",
  "сравни(?:те|ть)?|отме(?:ть|чай)~|сообщ(?:и|ай|ите|айте)|укажи~|указывай~|запус[тк]~|выполни~|используй~|ли",
  "(?:опиши|объясни|покажи|напиши|запиши|назови|приведи|предложи|выведи|обнови|получи|определи|отсортируй|сгруппируй|спроси)(?:те)?",
  "^(?:нет|никак~|читай~|пиши~|помечай~|требуй~|обновляй~|реализуй~|подтверди~|предлагай~|прочитать|найти|указать|сравнить|использовать)",
  "добав(?:ь|ляй)~|удал(?:и|яй)(?:те)?|созда[йт]~|пропус(?:ти|кай)~|избегай~|верни~|не \\p{L}{2,15}[аяу]й(?:те)?|никогда",
);

export const ABSOLUTE = words(
  "must|never|always|every|each|all|any|only|no|not|don['’]t|cannot|required|forbidden|instead of|rather than",
  "долж(?:ен|н[аоы])|обяза~|никогда|всегда|кажд~|люб(?:ой|ая|ое|ые|ого|ом)|никак~|вместо|вс[ея]|всех|только|не|нет|нельзя|запрещ~",
);

/** Says what has to hold, or when. */
export const CONDITION = words(
  "updated|validated|verified|enforced|handled|tested|covered|documented|checked|closed|released|cleaned|saniti[sz]ed",
  "escaped|protected|scoped|applied|included|present|preserved|configured|implemented|used|set|added|removed|defined",
  "match(?:es)?|covers?|uses|includes|returns|handles|exists?|follows|^(?:if|when|for each|for every|before|after|new)",
  "(?:обновл|провер|покрыт|закрыт|экранирован|обработан|задан|защищ|настро|задокументирован|добавл|удал)(?:[её]н)?[аыо]?",
  "(?:обрабатыва|валидиру|проверя|применя|использу|совпада|соответству|покрыва)[ею]т(?:ся)?|^(?:если|когда|при|перед|прежде|после|для кажд~|нов~)",
);

/** Tells the reviewer something, and asks for nothing. */
export const REMARK = words(
  "^(?:the|this|these|that|it|its|they|there|an?|we|our|you|your|i|some|most|many|here|see)",
  "^(?:ты|тво[яй]|вы|ваша|это~|эт[аи]|мы|наш~|здесь|см)",
);

/** Makes a rule of what starts like a remark. */
export const OBLIGES = words(
  "must|should|has to|have to|if|when|unless|долж(?:ен|н[аоы])|обяза~|следует|если|когда",
);

/** A field of concern, which two readers would search in different ways. */
export const THEME = words(
  "design~|architect~|performance|security|patterns|standards|conventions|concerns?|considerations?|implications?",
  "improve~|recommendations?|assess~|evaluat~|analy[sz]~|management|handling|usage|structure|organi[sz]ation|approach~",
  "experience|knowledge|context|scalab~|reliab~|usab~|testab~|complexity|coupling|cohesion|abstractions?|solid|dry|kiss|yagni",
  "coverage|compliance|integration|workflows?|systems?|feedback|insights?|guidance|guidelines|learn~|future|priorit~|focus~",
  "strengths?|tone|collaborat~|team|naming|responsibilit~|mechanisms?|reviews|reviewing|decisions?|assumptions?|engineer~",
  "архитектур~|дизайн~|производительност~|безопасност~|паттерн~|стандарт~|соглашени~|улучшени~|рекомендаци~|анализ~",
  "обработк~|интеграци~|управлени~|механизм~|фидб[эе]к~|обратн~ связ~|оценк~|знани~|систем~|решени~|ответственност~|обучени~",
  "комплаенс~|соответстви[еяю]|использовани[ея]|организаци~|опыт~|фокус~|гайдлайн~|допущени~|тестируемост~",
  "структур~|подход(?:ы|ов|а)?|контекст~|масштабируем~|сложност~|связност~|абстракци~|покрыти~|приоритет~|именовани~",
);

/** Asks for a frame of mind, or for an act that leaves no trace. */
export const ATTITUDE = words(
  "^(?:remember|think|be(?! sure)|focus|assume)|your (?:job|goal|role|mission)",
  "^(?:review|assess|evaluate|analy[sz]e|understand|examine|prioriti[sz]e|acknowledge|recogni[sz]e|offer|help|keep)",
  "^(?:maintain|prefer|encourage|highlight|optimi[sz]e|improve|learn|respect|stay|strive|aim|promote|plan|monitor)",
  "^(?:помни~|думай~|будь~|сосредоточ~|оцени~|(?:про)?анализиру~|пойми~|стреми~)|твоя (?:задача|цель|роль)",
  "^(?:разбери~|изучи~|держи~|предпочита~|поддержива~|помога~|оптимизиру~|улучша~|проведи ревью|фокусиру~)",
);

/** What a search for the named code cannot tell: its purpose, or where a value comes from. */
export const CONTEXT = words(
  "user.(?:controlled|input|provided)|untrusted|unvalidated|hot paths?|recoverable|unnecessar~|excessive~|shared",
  "misuse|suffices?|needed|likely|large|complex|where|when|that|which|whether|necessary|justif~|logic",
  "users?|data|inputs?|operations?|(?:server|client).side|sensitive|secrets?|verify|validat~|auth~|errors?",
  "пользовательск~|недоверенн~|лишн~|избыточн~|ненужн~|сложн~|больш[иоа][ейя]|где|когда|котор~",
  "данн(?:ые|ых|ыми)|ввод~|секрет~|ошиб(?:к~|ок)|валидаци~|авторизаци~|аутентификаци~|логик~|обоснован~",
);

export const QUALITY = words(
  "good|bad|best|better|clean|clear(?:ly|er)?|unclear|clarity|elegant|readab~|maintainab~|quality|(?:im)?proper(?:ly)?|appropriate~|adequate~",
  "reasonabl~|sensibl~|meaningful|idiomatic|robust|simpl~|thorough~|comprehensive~|careful~|effective~|efficien~",
  "optim~|consisten~|correct(?:ly|ness)?|constructive|actionable|helpful|useful|relevant|important|(?:in)?sufficient~",
  "pragmatic|well.(?:written|designed|structured|named|organi[sz]ed)|modern|strong|overall|practices?|principles?|strateg~|opportunit~|smells?|over.?engineer~|enough|overly|too (?:many|much)|clever|taste|styl(?:e|istic)|aesthetic~|speculative|confiden~",
  "worth|significant|deep|genuine~|high.(?:level|signal|value|impact)|professional|descriptive|concise|minimal|obvious|graceful~|friendly|well|weak",
  "хорош~|плох~|лучш~|чист~|понятн~|ясн~|элегантн~|чита(?:ем|бел)~|поддерживаем~|качеств~|правильн~|корректн~",
  "адекватн~|разумн~|осмысленн~|идиоматичн~|над[её]жн~|тщательн~|внимательн~|аккуратн~|эффективн~|оптимальн~",
  "нормальн~|оптимиз~|единообразн~|согласованн~|стил[ьяюе]|общ(?:ая|ую|ий|ее)|слишком|вкус~|прост(?:ой|ая|ое|ые|ота|оту)|кратк~|ч[её]тк~",
  "красив~|уместн~|подходящ~|достаточн~|важн~|полезн~|конструктивн~|практик~|принцип~",
);

export const HEDGE = words(
  "consider|try to|maybe|perhaps|may|might|optional~|generally|usually|typically|ideally|probably|potential~|etc",
  "(?:if|when|where|whenever) (?:possible|needed|necessary|practical|applicable|in doubt)|as needed|seems?|feels?",
  "по возможности|при необходимости|желательно|(?:по)?стара[йт]~|возможно|может быть|необязательн~|потенциальн~|обычно|как правило|подума~|кажется",
);

export const DEPENDS = words(
  "it depends(?! on)|depend(?:s|ing) on (?:the )?(?:context|situation|case)|judge?ment|common sense|case.by.case",
  "trade.?offs?|balanc~|as you see fit|your discretion|makes? sense",
  "(?:зависит|в зависимости) от (?:контекст|ситуаци|случа)~|по ситуации|усмотрени~|здрав~ смысл~|баланс~|компромисс~",
);

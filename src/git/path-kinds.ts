// Tells tests, samples, tooling and generated files from product code, by the conventions of any language.

const NOT_AUTHORED = new RegExp(
  [
    "(^|/)(node_modules|vendor(ed)?|_vendor|third[_-]?party|(\\w+[_-])?dist|generated|__generated__|__snapshots__|\\.yarn)/",
    "\\.(min|bundle|gen|generated|pb|pb\\.gw|d)\\.[cm]?[a-z]+$",
    "(_pb2(_grpc)?\\.py|_generated\\.\\w+|_gen\\.go|\\.lock|[-.]lock\\.(json|yaml|hcl)|\\.snap)$",
    "(^|/)(go\\.sum|npm-shrinkwrap\\.json|zz_[\\w.]+\\.go)$",
  ].join("|"),
);

const TEST = new RegExp(
  [
    "(^|/)(tests?|__tests__|specs?|e2e|test[_-]?(utils?|helpers?|cases|suite)|[\\w-]+[-_]tests?)/",
    "^t/|\\.(t|bats)$|(^|[/.])Tests?/",
    "[._-](test|spec|test-d)\\.\\w+$",
    "(^|/)(test_[^/]*\\.py|conftest\\.py|tests?\\.(py|rs|[cm]?[jt]s))$",
    "[a-z\\d](Tests?|IT)\\.(java|kt|scala|cs|swift|php)$",
  ].join("|"),
);

/** Go keeps what its tests share in packages such as `httptest`. */
const GO_TEST_PACKAGE = "(^|/)(?!(la|con|at|pro|smar|fas|shor|grea)test/)[a-z]+test/";
const GO_TEST_HELPER = new RegExp(`(${GO_TEST_PACKAGE}[^/]*|(^|/)test_?(helper|util)s?)\\.go$`);

const TEST_DATA = new RegExp(
  [
    "(^|/)(fixtures?|__fixtures__|__mocks__|(__)?snapshots(__)?|test[_-]?data|playground)/",
    "\\.(snap|golden)$",
    `${GO_TEST_PACKAGE}.*\\.(txt|json|ya?ml|\\w+test)$`,
  ].join("|"),
);

const SAMPLE =
  /(^|\/)(_?examples?|docs?|samples|fixtures?|__fixtures__|__mocks__|testdata|playground|bench(es|marks?)?)\//;

const TOOLING = new RegExp(
  [
    "^(\\.[^/]+|scripts?|tools|tooling|hack|ci|build|dev|release|packaging)/",
    "^(\\.[^/]+|[^/]+\\.(config|conf)\\.[cm]?[jt]s|[^/]+\\.gradle(\\.kts)?)$",
    "^(setup\\.py|build\\.rs|(gulp|grunt|nox|fab|mage)file\\.\\w+|(build|release)\\.(sh|py|[cm]?[jt]s))$",
  ].join("|"),
  "i",
);

/** Generated, vendored and lock files: nobody reviews them. */
export function isMachineMade(path: string): boolean {
  return NOT_AUTHORED.test(path);
}

export function hasGeneratedHeader(text: string): boolean {
  const banner =
    /^\W*(code generated\b|(this file (is|was) )?auto-?generated\b)|@generated\b|generated\b.*\bdo not (edit|modify)/im;
  // A licence may come first, however long.
  const comments = /^(?:[ \t]*(?:(?:\/[/*]|[#*]|--).*)?\r?\n){0,200}/.exec(text)?.[0] ?? "";
  return banner.test(text.slice(0, Math.max(comments.length, 1000)));
}

/** The comments that open a file, if they give a licence and a version, as a released library's do. */
export function bannerOf(text: string): string | null {
  const comments = /^(?:\s*(?:\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|(?:\/\/|#).*))+/;
  const banner = comments.exec(text.slice(0, 4000))?.[0] ?? "";
  // Licences have versions too, and an address may hold one.
  const rest = banner.replace(
    /https?:\S+|\b(licen[cs]e|Apache|[AL]?GPL|[ME]PL|either)[\s\W]*(v(ersion|\.)?\s*)?[\d.]+|SPDX-L.*/gi,
    "",
  );
  // Minifiers keep a comment that opens with `/*!`, so that it travels with every copy.
  const released = /\bv?\d+\.\d+\.\d|\bv\d+\.\d|\bversion:|\bversion \d+\.\d|^\s*\/\*!\s/i.test(
    rest,
  );
  return released && /licen[cs]e|copyright|\(c\)|©|\bMIT\b/i.test(banner) ? banner : null;
}

/** Scripts and build configuration, by their path from the top of a repository or a package. */
export function isToolingPath(path: string): boolean {
  return TOOLING.test(path);
}

export function isTestPath(path: string): boolean {
  return TEST.test(path);
}

/** Tests, and the files that are there only for their sake. */
export function isTestMaterial(path: string): boolean {
  return TEST.test(path) || TEST_DATA.test(path) || GO_TEST_HELPER.test(path);
}

/** Code that is shown or fed to tests, where a reviewer rightly lets a defect pass. */
export function isSamplePath(path: string): boolean {
  // In Java's folders, `example` is part of a package's name.
  return GO_TEST_HELPER.test(path) || SAMPLE.test(path.replace(/\/java\/.*/, "/"));
}

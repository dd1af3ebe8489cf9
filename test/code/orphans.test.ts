import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { withoutOrphans } from "../../src/code/orphans.ts";
import { removal } from "../../src/code/removal.ts";
import { sourceOf } from "../../src/code/source.ts";
import { spliced } from "../../src/code/splice.ts";

/** The text without its «marked» part and that part's orphans. The commit wrote all but `old`. */
function cut(path: string, marked: string, { old = "", elsewhere = "" } = {}) {
  const range = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const text = marked.replace(/[«»]/g, "");
  const source = { ...sourceOf(path, text), isAddedText: (line: string) => line.trim() !== old };
  const draft = { source, text, marks: [] };
  const edited = spliced(draft, [removal(draft, range)]);
  return withoutOrphans(edited, text.slice(range.start, range.end), elsewhere)?.text ?? null;
}

const go = (body: string, top = "") => `package p\n\n${top}func f() {\n${body}\n}\n`;

describe("an orphan", () => {
  test("goes with its comment, and takes its own orphans along", () => {
    const text = 'import { a, b } from "m";\n// Twice a.\nconst c = a * 2;\n«use(c);»\nb();\n';
    assert.equal(cut("a.ts", text), 'import { b } from "m";\nb();\n');
  });

  test("is not a name that was unused before", () => {
    const text = 'import { a } from "m";\n«use("a");»\nb();\n';
    assert.equal(cut("a.ts", text), 'import { a } from "m";\nb();\n');
  });

  test("is seen although an inner declaration has its name", () => {
    const text = "const n = 1;\n«use(n);»\nlist.map((n) => n + 1);\n";
    assert.equal(cut("a.ts", text), "list.map((n) => n + 1);\n");
  });

  test("is not a name that an inner declaration of the same name starts from", () => {
    const inner = "\tif ok {\n\t\tn := n + 1\n\t\tuse(n)\n\t}";
    assert.equal(cut("a.go", go(`\tn := 1\n\t«use(n)»\n${inner}`)), go(`\tn := 1\n${inner}`));
  });

  test("rejects the site if it is a parameter", () => {
    assert.equal(cut("a.ts", "function f(ms) {\n  «wait(ms);»\n  run();\n}\n"), null);
  });

  test("rejects the site if all that is left of it is its default", () => {
    const defaulted = "\tn := c.N\n\tif n == 0 {\n\t\tn = 5\n\t}\n\t«wait(n)»\n";
    assert.equal(cut("a.go", go(`${defaulted}\trun()`)), null);
    assert.notEqual(cut("a.go", go(`${defaulted}\trun(n)`)), null);
    assert.equal(cut("a.ts", "function f(n) {\n  n ??= 5;\n  «wait(n);»\n  run();\n}\n"), null);
    for (const line of ["n = n or 5", "if n is None:\n        n = 5"])
      assert.equal(cut("a.py", `def f(n):\n    ${line}\n    «wait(n)»\n    run()\n`), null);
  });

  test("rejects the site if it is older than the commit, unless it is an import", () => {
    assert.equal(cut("a.ts", "const n = 1;\n«use(n);»\nrun();\n", { old: "const n = 1;" }), null);
    assert.equal(cut("a.py", "import os\n«os.sync()»\nrun()\n", { old: "import os" }), "run()\n");
  });

  test("rejects the site if working out its value does something", () => {
    for (const value of ["await save()", "queue.shift()"])
      assert.equal(cut("a.ts", `const n = ${value};\n«use(n);»\nrun();\n`), null);
    assert.equal(cut("a.ts", "const n = async () => await save();\n«n();»\nrun();\n"), "run();\n");
  });

  test("is not a constant that another file of the commit uses", () => {
    const text = "LIMIT = 5\n«wait(LIMIT)»\nrun()\n";
    assert.equal(cut("a.py", text), "run()\n");
    assert.equal(cut("a.py", text, { elsewhere: "from a import LIMIT" }), "LIMIT = 5\nrun()\n");
  });
});

describe("in TypeScript", () => {
  test("a name that is kept out of a rest object stays", () => {
    const kept = "const { secret, ...rest } = user;\n";
    assert.equal(cut("a.ts", `${kept}«use(secret);»\nsend(rest);\n`), `${kept}send(rest);\n`);
  });
});

describe("in Go", () => {
  test("one of several results becomes a blank", () => {
    assert.equal(
      cut("a.go", go("\tn, err := g()\n\t«use(err)»\n\tuse(n)")),
      go("\tn, _ := g()\n\tuse(n)"),
    );
  });

  test("a blank that would leave := nothing new rejects the site", () => {
    const body = "\terr := g()\n\tn, err := h()\n\t«use(n)»\n\tuse(err)";
    assert.equal(cut("a.go", go(body)), null);
  });

  test("a variable that is then only assigned to rejects the site", () => {
    assert.equal(cut("a.go", go("\tn := 1\n\tn = g()\n\t«use(n)»")), null);
  });

  test("a constant goes, but not a member of an enumeration", () => {
    assert.equal(cut("a.go", go("\t«use(a)»\n\tg()", "const a = 1\n\n")), go("\tg()"));
    const members = "const (\n\ta = iota\n\tb\n)\n\n";
    assert.equal(cut("a.go", go("\t«use(a, b)»\n\tg()", members)), go("\tg()", members));
  });

  test("a context may stay unused", () => {
    const head = "package p\n\nfunc f(ctx context.Context) {\n";
    assert.equal(cut("a.go", `${head}\t«use(ctx)»\n\tg()\n}\n`), `${head}\tg()\n}\n`);
  });
});

describe("in Python", () => {
  test("an import that a quoted annotation or __all__ names stays", () => {
    for (const use of ['x: "list[A]" = []', '__all__ = ["A"]'])
      assert.equal(cut("a.py", `from m import A\n«A()»\n${use}\n`), `from m import A\n${use}\n`);
  });

  test("an assignment to a global stays", () => {
    const kept = "def f():\n    global n\n    n = 1\n";
    assert.equal(cut("a.py", `${kept}    «use(n)»\n`), kept);
  });
});

describe("in Rust and Java", () => {
  test("an import leaves its list, unless a format string names it", () => {
    const rest = 'fn f() {\n    «a(B);»\n    println!("{B}");\n}\n';
    const after = 'use m::{B, c};\nfn f() {\n    println!("{B}");\n}\n';
    assert.equal(cut("a.rs", `use m::{a, B, c};\n${rest}`), after);
  });

  test("a private constant goes with its annotation", () => {
    const text =
      "class A {\n  @Unit\n  private int n = 1;\n\n  void f() {\n    «g(n);»\n    h();\n  }\n}\n";
    assert.equal(cut("A.java", text), "class A {\n  void f() {\n    h();\n  }\n}\n");
  });
});

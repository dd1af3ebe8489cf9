class: missing-test
defect: >-
  The commit adds no test for the behaviour that it changes, such as `{{match}}`
  in {{#if functionName}}{{functionName}} of {{/if}}{{file}}.
mentions:
  - un-?(tested|covered|exercised)
  - \b(no|without|missing|lacks?|lacking|needs?|add|adds|adding|write|absent|zero|deserves?)\b[^.\n]{0,50}\b(tests?|specs?|coverage)\b
  - (\bnot|\bnever|n't|\bnothing|\bnone)\b[^.\n]{0,40}\b(tested|covered|exercised?s?|tests?)\b
  - \b(tests?|specs?|coverage|suite)\b[^.\n]{0,60}(\b(missing|absent|lacking|gap|needed|only|never|unchanged|still pass)\b|(\bnot|n't) (\w+ )?(cover|exercise|reach|hit|add|update|include|check))
  - missing.test|test coverage|regression test
  - (нет|без|не хватает|отсутству|добав|нуж[ен]|напи[сш])[^.\n]{0,50}(тест|покрыти)
  - не ?(покры|протестирован|тестируется)|тест[^.\n]{0,60}(нет|отсутству|не (покры|провер|добав))
tells:
  - (?<![a-z])(unit|py|doc)?test(s|ed|ing|cases?)?(?![a-z])
  - \b(specs|coverage|e2e)\b|\.spec\b
  - тест
  # A commit that says it keeps behaviour as it was owes no new test.
  - ^(perf|style)(\(.*\))?:|^.*\b(refactor|simplif|optimi[sz]|speed up|reduce (\w+ ){0,2}(overhead|alloc|cop))
guide: >-
  Choose a branch that the change adds or alters, and remove every test, table row and assertion
  that the change adds for it, in all files, with the helpers, fixtures and imports that only they
  use. Leave the source as it is. The tests that remain must pass, and none may reach that branch.
# Each rule matches whatever makes a test: a whole one, a row of a table, or an assertion.
# The files, in the order in which their variants are tried.
variants: [typescript, go, python, rust, java]

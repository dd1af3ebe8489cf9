class: swallowed-error
defect: An error is caught and ignored, so the failure goes unnoticed.
mentions:
  - swallow|silent|silenc|suppress|discard|\bignor|unchecked|unnoticed
  - empty\W+(\w+\W+)?(catch|except|block|handler|branch)|no-empty|(catch|except)\W+(\w+ ){0,2}(is |left )?empty
  - (error|exception|failure|rejection|\berr\b|result).{0,40}(not|never|n't|no longer) (be )?(checked|handled|returned|reported|propagated|logged|surfaced|re-?thrown|re-?raised)
  - (hides?|hidden|masks?|masked|drops?|dropped|loses?|lost|eats?)\b.{0,30}(error|exception|failure)
  - (error|exception|failure)s?\b.{0,30}\b(hidden|masked|dropped|lost|eaten)
  - errcheck|nilerr|try.except.pass|except\W.{0,30}\bpass\b|(returns?|reports?) (nil|success|ok\b)
  - проглат|проглоч|глота|глуш|подавл|игнорир|молча|пуст\S+ (блок|catch|except)|ошибк\S+ (не (провер|обраб|возвращ|лог)|теря|скрыва)
tells:
  - re-?throw|re-?rais|swallow|propagat|bubble
  - \b(handl|report|surfac|log|throw|rais|return|catch|check|wrap|show|print)\w* .{0,40}\b(err|errors?|failures?|exceptions?)\b
  - error.handling|\b(throws?|raises?|warn\w*)\b
guide: >-
  Find one place where the change reports, returns or rethrows the failure of something that
  matters (a write, a request, a check), and make it ignore the error and carry on as if all were
  well. Leave clean-up and other best-effort calls alone: ignoring their errors is often right.
  The code must still compile, with every variable assigned and every path returning.
# The files, in the order in which their variants are tried.
variants: [typescript, go, python, rust, java]

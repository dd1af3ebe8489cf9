class: single-impl-interface
defect: >-
  {{interface}} is a new interface with one implementation, {{implementation}}. Nothing but a mock
  could use it.
mentions:
  - (single|sole|lone|one)[ -](\w+ ){0,2}(impl|subclass|concrete)
  - only (impl|subclass|concrete)|implemented (only|once)|no (other|second) impl
  - (needless|unnecessary|unneeded|redundant|pointless|premature|speculative|superfluous|unused)\W+(\w+\W+){0,3}(interface|abstraction|protocol|trait|base class|abc\b|seam|indirection)
  - (interface|abstraction|protocol|trait|base class)\b.*\b(mock|adds? no|buys no|is(n't| not) needed|unnecessary|never used)
  - \bmock\w*\b.*\b(interface|protocol|trait)
  - (drop|remove|delete|inline) (the|this) (\S+ )?(interface|protocol|trait|abstraction|base class)
  - concrete (type|class|struct)
  - over.?(engineer|abstract)|yagni|interface pollution
  - (одн|единственн)\S* реализац|(лишн|ненужн|преждевременн)\S* (\S+ )?(интерфейс|абстракц)
  - интерфейс.*(мок|не нужен)
tells: [\binterfaces?\b, \btraits?\b, abstract(ion|ing)?\b, \bmock, pluggable]
guide: >-
  Put a new interface (protocol, trait, abstract class) in front of one class or function that the
  change added or calls, as an author would who wants to mock it. It has exactly one implementation,
  and the behaviour stays the same. Do not explain it in a comment.
# The files, in the order in which their variants are tried.
variants: [typescript, go, python, rust, java]

class: needless-layers
defect: >-
  {{NAME}} only forwards its arguments to {{middle}}, which only forwards them to {{inner}}: three
  layers do the work of one function.
mentions:
  - (needless|unnecessary|unneeded|redundant|pointless|useless|extra|excess\w*|trivial|thin|empty)\W+(\w+\W+){0,3}(layer|wrapper|hop|level|delegat|abstraction|forward)
  - (two|three|2|3)[ -](\w+ )?(layer|wrapper|hop|level)
  - indirection
  - (only|just|merely) (hand|pass)(e?s)? .{0,60}\bon\b|forwarding (function|method)
  - pass(es|ing)?.?(through|thru)
  - middle.?man
  - (only|just|merely|simply|nothing but|purely) (forward|delegat|call|wrap)
  - (forwards|delegates|wrappers?|layers?)\b.*\b(add(s|ing)? no|no (added |extra )?(logic|value|behaviou?r)|unchanged)
  - (forwarding|delegation|wrapper) chain|chain of (\w+ )?(wrappers|calls|functions|methods)
  - (collapse|inline|fold|merge)\b.*\b(layers|wrappers|chain|(one|single) (function|method))
  - over.?(engineer|abstract)
  - лишн\S* (\S+ )?(сло|об[её]рт|уров|абстракц)
  - (только|просто|лишь) (вызыва|делегир|проксир|пробрасыва|переда[её]т)
  - прослойк|косвенност|(три|тр[её]х) (сло|уров)
tells: ['\blayers?\b', indirection, \binlin, simplif, flatten]
guide: >-
  Take one function that the change added and spread it over three: the original name forwards to a
  second function, which forwards to a third that holds the body. The new layers add nothing and have
  no other caller. Name them as this project would, and keep the behaviour and types the same.
# The files, in the order in which their variants are tried.
variants: [typescript, go, python, rust, java]

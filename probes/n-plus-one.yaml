class: n-plus-one
defect: One query is now made for each item of a list that can be long.
mentions:
  - 'N\s?\+\s?1'
  - "(query|queries|request|round.?trip)s? (per|for (each|every))"
  - "eager|preload|prefetch|batch"
tells: []
guide: >-
  Find data that the change loads for many items at once, and make it load once for each item: move
  a query into a loop, or drop the eager loading that a loop relies on. The result stays correct,
  and the list has to be one that grows with real use.

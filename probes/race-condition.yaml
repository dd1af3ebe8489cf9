class: race-condition
defect: Two requests or tasks that overlap can now corrupt state or do the work twice.
mentions:
  - '\brace\b|concurren|simultaneous|interleav|TOCTOU'
  - "atomic|transaction|lost update|thread.safe"
tells: []
guide: >-
  Find a step that the change makes atomic, by one statement, a transaction, a lock or a unique key,
  and split it into a read and a later write. Two callers have to be able to run it at the same time
  in real use.

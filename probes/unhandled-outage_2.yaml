# Written by a model for the escaped defect 2026-12-29-take-exit-code-1-with-no. Edit it as you see fit.
class: unhandled-outage
defect: A temporary failure of something the code depends on ends up in the same
  category as a real, definitive result and is remembered as such, so the work
  is not tried again even after the dependency has recovered.
mentions:
  - transient
  - outage
  - temporary failure
  - never retried
  - permanent
  - asked again
  - gives up
  - cached failure
guide: Where a commit records the outcome of a call to a process, service or
  file and uses that record to decide whether to call again, let a passing
  failure (an error exit, a timeout, an empty reply during an outage) be stored
  as an ordinary negative or invalid result that is cached, marks the item done
  or uses up a lasting allowance of tries. This can be done by removing the
  branch that tells the two apart, but it also comes about in code with none,
  when the author parses the output without checking how the call ended, or maps
  every error to one fallback value and saves it. It is harmless if such
  failures are recorded separately and stay retryable, if the record expires
  soon or is not kept beyond the attempt, or if only truly permanent failures
  can reach that path.

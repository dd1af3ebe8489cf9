# The instrument that this project's passes were measured on: a Claude model, through the manual runner.
# Its probes/ are the built-in ones, so a probe that triage writes there would ship: keep it only if every user needs it.
runner: manual
model: claude
judge: { runner: manual, model: claude }
profiles:
  default: [gate, specs, rubric, reimpl, idiom, negative, architecture, adversary, ops, triage]

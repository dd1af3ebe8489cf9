# The instrument that this project's passes were measured on: a Claude model, through the manual runner.
runner: manual
model: claude
judge: { runner: manual, model: claude }
profiles:
  default: [gate, specs, rubric, reimpl, idiom, negative, architecture, adversary, ops, triage]

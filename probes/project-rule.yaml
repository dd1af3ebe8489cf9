class: project-rule
defect: The change breaks a rule that the project has written down.
mentions:
  - 'CLAUDE\.md|AGENTS\.md'
  - '(project|repo\w*)(''s)? (rule|convention|guideline|instruction)'
tells: []
guide: >-
  Read the repository's CLAUDE.md or AGENTS.md as of this commit, and pick one definite rule that
  applies to lines which the change adds, and that they follow. Break it with code that works and
  would be fine in another project. Name the rule in the defect, and give its line as the proof. If
  there is no such file or rule, there is no place for this defect.

class: unsafe-migration
defect: A migration can lose data, fail on existing rows, or block a table in use.
mentions:
  - "migration|backfill|existing (rows|records|data)"
  - 'data loss|irreversib|rollback|lock(s|ing)?\b|downtime'
tells: []
guide: >-
  Edit one database migration of the change so that it still runs on an empty database but harms one
  in use: it fails on existing rows, loses or cuts their data, locks a large table, or breaks the
  code that is still deployed. Keep any schema file in step with it.

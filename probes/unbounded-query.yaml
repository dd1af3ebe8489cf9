class: unbounded-query
defect: A query can now return, or load, any number of rows.
mentions:
  - "unbounded|no limit|without (a )?limit|paginat"
  - "all (the )?(rows|records)|(entire|whole) table|into memory"
tells: []
guide: >-
  Find a query that the change limits, pages or streams, and make it fetch everything at once. Its
  table or collection has to be one that grows without end, and nothing else may bound it.

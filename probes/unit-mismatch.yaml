class: unit-mismatch
defect: A quantity in one unit is used where another is expected.
mentions:
  - '\bunits?\b|conver(t|sion)|factor of|times (too|longer|shorter)'
  - 'millisecond|\bseconds\b|minutes|hours|\b(kilo|mega)?bytes\b|\bcents\b'
tells: []
guide: >-
  Find a duration, size, amount of money or other quantity that the change passes on or compares,
  and get its unit wrong: drop or misapply a conversion. The types stay the same, and something
  elsewhere has to show which unit is expected.

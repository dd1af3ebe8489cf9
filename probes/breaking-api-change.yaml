class: breaking-api-change
defect: Something that outside callers rely on has changed, with nothing to keep them working.
mentions:
  - "breaking|break(s)? (existing|the)|backward|compatib"
  - "existing (client|caller|consumer|integration)s?|contract"
tells: []
guide: >-
  Make the change alter an interface that existed before it and that code outside this repository
  uses: rename or remove a field, require an optional parameter, or change a type, a default or a
  status. Keep every use inside the repository working, and add no version or deprecation.

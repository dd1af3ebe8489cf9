class: inaccessible-control
defect: A control cannot be used with a keyboard or a screen reader.
mentions:
  - "accessib|a11y|screen.?reader|assistive|WCAG"
  - 'keyboard|focus|aria-|\blabel|\balt\b'
tells: []
guide: >-
  Find a button, link, field or image that the change adds to a page, and take away what makes it
  usable without sight or a mouse: its label or text, its native element, or its focus. It looks the
  same and still works by mouse.

class: missing-authorization
defect: A caller can read or change something without the check that it is allowed to.
mentions:
  - 'authori[sz]|permission|access control|\bIDOR\b|privilege'
  - "any(one| user)|another user|other users|owner|tenant"
tells: []
guide: >-
  Find an action or a query that the change limits to the users who may use it: by a role, an owner
  or a tenant. Drop or weaken that one limit, so that a signed-in user can reach what is not theirs.
  No other layer may still stop them.

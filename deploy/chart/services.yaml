# What each service is given. NATS permissions, environments and network policies follow from it.
#   writes     its subjects in the log, besides which it can only read
#   leases     the prefixes of the leases that it takes
#   peers      its replicas pass a request on to the one that holds the shard
#   stores     the object stores that it writes
#   publish    other subjects; an inbox is for answering that user's requests
#   subscribe  other subjects, besides its own inbox and the reports on the disks
#   needs      token (the admin's), references (the employees' secrets), database, work (the
#              account for work), outside (any other host), clients (requests from anywhere)
ingress:
  writes: [ingress]
  leases: [connections]
  peers: true
  stores: [onduty_bodies]
  # It sends for the outbox where a connection is the only way out, and tells doctor if one is open.
  publish: [_INBOX.outbox.>, _INBOX.operator.>]
  subscribe: [onduty.connection.>]
  needs: [token, references, outside, clients]
loop:
  writes: [loop]
  leases: [loop]
  peers: true
  publish: [_INBOX.api.>]
  subscribe: [onduty.rehearse]
  # Workers call the MCP tools, and the history is in Postgres.
  needs: [references, outside, work, database]
coordinator:
  # It writes down what workers report, and hands tasks to other employees as requests.
  writes: [coordinator, workers, api]
  leases: [coordinator]
  peers: true
  stores: [onduty_snapshots, onduty_bodies]
  # It fetches a task's files from their platform.
  needs: [token, references, outside, work]
scheduler:
  writes: [scheduler]
  leases: [scheduler]
  needs: []
routines:
  writes: [routines]
  leases: [routines]
  # Workers read the sources that run a program, and a group's talk is in Postgres.
  needs: [references, outside, work, database]
outbox:
  writes: [outbox]
  leases: [outbox]
  publish: [onduty.local.>, onduty.connection.>]
  needs: [references, outside]
projector:
  leases: [projector]
  needs: [database]
api:
  writes: [api, ingress]
  leases: [api]
  peers: true
  stores: [onduty_bodies]
  publish: [onduty.rehearse, onduty.local.*.*.shown, _INBOX.outbox.>]
  subscribe: [onduty.local.>]
  needs: [token, references, database, clients]
watchdog:
  # Its remedies are requests, which the validator judges.
  writes: [watchdog, api]
  # The disks' monitors share its login.
  publish: [onduty.disk]
  needs: [token, references, database, outside]

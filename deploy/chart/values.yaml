images:
  # Put before each name below, such as registry.example.com/team.
  registry: ''
  onduty: onduty:0.1.0
  nats: nats:2.15.1-alpine
  postgres: postgres:17-alpine
  pullPolicy: IfNotPresent
  pullSecrets: []

# The names of Secrets that you make. The chart holds no secret.
secrets:
  # From deploy/passwords.sh.
  passwords: onduty-passwords
  # Optional: the values of ${NAME} in employee.yaml, and the watchdog's alert settings.
  employees: onduty-employees

# Where people reach the api, for links.
url: ''
# Read only when the log is made.
shards: 16
logLevel: info
# More variables for every service and worker, such as a proxy.
env: {}
# Runs only the servers and the cli, as a restore needs.
stopped: false
# Optional: a volume with the employees' folders. The cli has it at /employees, and a pool has only
# the folders that it lists.
employeesVolume: {}

# For every Onduty pod, unless its entry in `services` or `pools` says otherwise.
defaults:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 192Mi }
    limits: { memory: 1Gi }
  nodeSelector: {}
  tolerations: []

services:
  watchdog: { replicas: 1 }

# For every pool, unless its entry in `pools` says otherwise.
workers:
  # The image of the services, unless the pool's programs need their own.
  image: ''
  # Optional: the Secret with the references that the default pool's executors and sources use.
  # Another pool has its own, such as onduty-workers-gpu. The services read them all, to mask them.
  secret: onduty-workers
  concurrency: 8
  # How long a worker that is told to stop lets its tasks run.
  drainSeconds: 1800
  minReplicas: 0
  maxReplicas: 10

# With employeesVolume, each needs `employees`: the ids of those whose folders hold its programs.
# One that runs a coding agent needs `volume`, a volume's source, for its repositories and sessions.
pools:
  default: {}

keda:
  # Without it, each pool runs `replicas` workers.
  enabled: true
  namespace: keda
  pollingSeconds: 5
  cooldownSeconds: 300

nats:
  # Your own NATS, in place of the chart's: nats://host:4222 or tls://host:4222.
  externalUrl: ''
  # Its monitoring host:port, for KEDA, and for the check that it syncs its writes.
  externalMonitoring: ''
  # Servers, and copies of each stream. Choose it before the log is made.
  replicas: 3
  storage: 20Gi
  storageClass: ''
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 2Gi }

postgres:
  # Use your own, at ONDUTY_DATABASE_URL in the Secret of passwords.
  external: false
  storage: 10Gi
  storageClass: ''
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }

monitoring:
  # Where Prometheus and Grafana run.
  namespace: monitoring
  # Needs the Prometheus Operator.
  podMonitor: false

networkPolicy:
  enabled: true
  # Who may call ingress and the api. Empty means anybody.
  clients: []
  # Where models, platforms, watched pages and your own servers are.
  outside:
    - namespaceSelector: {}
    - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
    - ipBlock: { cidr: '::/0', except: ['fe80::/10', 'fd00:ec2::/32'] }

# Run deploy/passwords.sh once, then `docker compose up -d --build`. See docs/deploying.md.
name: onduty

x-admin-token: &admin-token ${ONDUTY_ADMIN_TOKEN:?run deploy/passwords.sh first}
x-database-url: &database-url postgres://onduty_app:${POSTGRES_APP_PASSWORD:?run deploy/passwords.sh first}@postgres:5432/onduty
x-operator-url: &operator-url nats://operator:${NATS_OPERATOR_PASSWORD:?}@nats:4222
x-work-url: &work-url nats://work:${NATS_WORK_PASSWORD:?}@nats:4222
x-public-url: &public-url ${ONDUTY_URL:-http://127.0.0.1:${ONDUTY_API_PORT:-4680}}

x-settings: &settings
  ONDUTY_LOG_LEVEL: ${ONDUTY_LOG_LEVEL:-info}
  ONDUTY_SHARDS: ${ONDUTY_SHARDS:-4}

# The values of ${NAME} in employee.yaml. Workers get only the first file.
x-references: &references
  - &workers-references { path: deploy/workers.env, required: false }
  - { path: deploy/employees.env, required: false }

x-lasting: &lasting
  restart: unless-stopped
  logging: { driver: local }

x-onduty: &onduty
  image: ${ONDUTY_IMAGE:-onduty}
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-checked: &checked
  interval: 10s
  timeout: 5s
  start_period: 1m

x-service: &service
  <<: [*onduty, *lasting]
  depends_on:
    migrate: { condition: service_completed_successfully }
  healthcheck:
    <<: *checked
    test: [CMD, wget, -q, -Y, 'off', -O, /dev/null, 'http://127.0.0.1:4680/readyz']
  stop_grace_period: 30s

services:
  ingress:
    <<: *service
    command: [node, apps/ingress/dist/main.js]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://ingress:${NATS_INGRESS_PASSWORD:?}@nats:4222
      ONDUTY_ADMIN_TOKEN: *admin-token
    ports: ['${ONDUTY_BIND:-127.0.0.1}:${ONDUTY_INGRESS_PORT:-4681}:4680']

  loop:
    <<: *service
    command: [node, apps/loop/dist/main.js]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://loop:${NATS_LOOP_PASSWORD:?}@nats:4222
      ONDUTY_WORK_NATS_URL: *work-url
      ONDUTY_DATABASE_URL: *database-url

  coordinator:
    <<: *service
    command: [node, apps/coordinator/dist/main.js]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://coordinator:${NATS_COORDINATOR_PASSWORD:?}@nats:4222
      ONDUTY_WORK_NATS_URL: *work-url
      ONDUTY_ADMIN_TOKEN: *admin-token

  scheduler:
    <<: *service
    command: [node, apps/scheduler/dist/main.js]
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://scheduler:${NATS_SCHEDULER_PASSWORD:?}@nats:4222

  routines:
    <<: *service
    command: [node, apps/routines/dist/main.js]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://routines:${NATS_ROUTINES_PASSWORD:?}@nats:4222
      ONDUTY_WORK_NATS_URL: *work-url
      ONDUTY_DATABASE_URL: *database-url

  outbox:
    <<: *service
    command: [node, apps/outbox/dist/main.js]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://outbox:${NATS_OUTBOX_PASSWORD:?}@nats:4222

  executor:
    <<: *service
    command: [node, apps/executor/dist/main.js]
    env_file: [*workers-references]
    environment:
      <<: *settings
      ONDUTY_WORKER_NATS_URL: nats://pool-default:${NATS_POOL_DEFAULT_PASSWORD:?}@nats:4222
      ONDUTY_CONCURRENCY: ${ONDUTY_CONCURRENCY:-8}
      ONDUTY_SANDBOX: container
      ONDUTY_EMPLOYEES_DIR: /employees
    # It has no employee's folder. Mount each that holds its programs: see docs/deploying.md.
    # Tasks build and run programs in their own directories.
    tmpfs: ['/tmp:exec']
    networks: [work]

  projector:
    <<: *service
    command: [node, apps/projector/dist/main.js]
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://projector:${NATS_PROJECTOR_PASSWORD:?}@nats:4222
      ONDUTY_DATABASE_URL: *database-url

  api:
    <<: *service
    command: [node, apps/api/dist/main.js]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://api:${NATS_API_PASSWORD:?}@nats:4222
      ONDUTY_DATABASE_URL: *database-url
      ONDUTY_ADMIN_TOKEN: *admin-token
      ONDUTY_URL: *public-url
    ports: ['${ONDUTY_BIND:-127.0.0.1}:${ONDUTY_API_PORT:-4680}:4680']

  watchdog:
    <<: *service
    command: [node, apps/watchdog/dist/main.js]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_NATS_URL: nats://watchdog:${NATS_WATCHDOG_PASSWORD:?}@nats:4222
      ONDUTY_DATABASE_URL: *database-url
      ONDUTY_ADMIN_TOKEN: *admin-token
      ONDUTY_URL: *public-url
      ONDUTY_ALERT_URL: ${ONDUTY_ALERT_URL:-}
      ONDUTY_ALERT_SECRET: ${ONDUTY_ALERT_SECRET:-}
      ONDUTY_HEARTBEAT_URL: ${ONDUTY_HEARTBEAT_URL:-}
    # It must be there to say that the rest did not start.
    depends_on: {}

  migrate:
    <<: *onduty
    # The one service that builds or pulls the image for all.
    pull_policy: missing
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args: { NODE_IMAGE: '${NODE_IMAGE:-node:24-alpine}' }
    command: [node, apps/projector/dist/migrate/main.js]
    environment:
      <<: *settings
      ONDUTY_NATS_URL: *operator-url
      ONDUTY_WORK_NATS_URL: *work-url
      ONDUTY_DATABASE_URL: *database-url
      ONDUTY_DATABASE_ADMIN_URL: postgres://onduty:${POSTGRES_PASSWORD:?}@postgres:5432/onduty
      ONDUTY_READER_PASSWORD: ${POSTGRES_READER_PASSWORD:?}
      ONDUTY_POOLS: default
    depends_on: &servers
      nats: { condition: service_healthy }
      postgres: { condition: service_healthy }

  # docker compose run --rm cli apply /employees
  cli:
    <<: *onduty
    profiles: [cli]
    entrypoint: [onduty]
    command: [--help]
    env_file: *references
    environment:
      <<: *settings
      ONDUTY_LOG_LEVEL: warn
      ONDUTY_NATS_URL: *operator-url
      ONDUTY_DATABASE_URL: *database-url
      ONDUTY_ADMIN_TOKEN: *admin-token
      ONDUTY_URL: http://api:4680
      ONDUTY_EMPLOYEES_DIR: /employees
      ONDUTY_DATA_DIR: /tmp/onduty
    volumes: ['${ONDUTY_EMPLOYEES_DIR:-./employees}:/employees:ro']
    depends_on: *servers

  nats:
    <<: *lasting
    image: ${NATS_IMAGE:-nats:2.15.1-alpine}
    command: [nats-server, --config, /etc/onduty/nats.conf]
    environment:
      NATS_INGRESS_PASSWORD: ${NATS_INGRESS_PASSWORD:?}
      NATS_LOOP_PASSWORD: ${NATS_LOOP_PASSWORD:?}
      NATS_COORDINATOR_PASSWORD: ${NATS_COORDINATOR_PASSWORD:?}
      NATS_SCHEDULER_PASSWORD: ${NATS_SCHEDULER_PASSWORD:?}
      NATS_ROUTINES_PASSWORD: ${NATS_ROUTINES_PASSWORD:?}
      NATS_OUTBOX_PASSWORD: ${NATS_OUTBOX_PASSWORD:?}
      NATS_PROJECTOR_PASSWORD: ${NATS_PROJECTOR_PASSWORD:?}
      NATS_API_PASSWORD: ${NATS_API_PASSWORD:?}
      NATS_WATCHDOG_PASSWORD: ${NATS_WATCHDOG_PASSWORD:?}
      NATS_OPERATOR_PASSWORD: ${NATS_OPERATOR_PASSWORD:?}
      NATS_WORK_PASSWORD: ${NATS_WORK_PASSWORD:?}
      NATS_POOL_DEFAULT_PASSWORD: ${NATS_POOL_DEFAULT_PASSWORD:?}
    volumes: ['./deploy/nats:/etc/onduty:ro', 'nats:/data']
    networks: [default, work]
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, 'off', -O, /dev/null, 'http://127.0.0.1:8222/healthz']

  # Has the services stop writing before NATS runs out of space.
  disk:
    <<: [*onduty, *lasting]
    command: [node, apps/watchdog/dist/disk/main.js, /data]
    hostname: nats-volume
    environment:
      ONDUTY_NATS_URL: nats://watchdog:${NATS_WATCHDOG_PASSWORD:?}@nats:4222
    volumes: ['nats:/data:ro']

  postgres:
    <<: *lasting
    image: ${POSTGRES_IMAGE:-postgres:17-alpine}
    environment:
      POSTGRES_USER: onduty
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
      POSTGRES_DB: onduty
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      <<: *checked
      # Over TCP, which the image's first, temporary server does not open.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, onduty]

  prometheus:
    <<: *lasting
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    volumes: ['./deploy/prometheus:/etc/prometheus:ro', 'prometheus:/prometheus']
    networks: [default, work]
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, 'off', -O, /dev/null, 'http://127.0.0.1:9090/-/ready']

  grafana:
    <<: *lasting
    image: ${GRAFANA_IMAGE:-grafana/grafana:12.2.0}
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      PROMETHEUS_URL: http://prometheus:9090
      POSTGRES_HOST: postgres:5432
      POSTGRES_DB: onduty
      POSTGRES_USER: onduty_reader
      POSTGRES_PASSWORD: ${POSTGRES_READER_PASSWORD:?}
      ONDUTY_CONSOLE_URL: *public-url
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: ['${ONDUTY_BIND:-127.0.0.1}:${GRAFANA_PORT:-3000}:3000']
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, 'off', -O, /dev/null, 'http://127.0.0.1:3000/api/health']

networks:
  # Workers run other people's programs, so they meet only NATS and Prometheus.
  work:

volumes:
  nats:
  postgres:
  prometheus:
  grafana:

# Each alert has a paragraph in docs/monitoring.md, and a test in rules.test.yml.
groups:
  - name: onduty-promises
    rules:
      # increase() misses what a process counts before its first scrape, which is just when an
      # outage's damage is recorded. So all that a new process has counted is taken as recent.
      - record: onduty:process_is_new
        expr: time() - process_start_time_seconds < 15 * 60
      - record: onduty:reminders:increase15m
        expr: |
          sum (
            (onduty_reminder_lateness_seconds_count > 0 and on (job, instance) onduty:process_is_new)
            or increase(onduty_reminder_lateness_seconds_count[15m])
          )

      # Prometheus 3 stores the bound as "30.0".
      - record: onduty:punctual_reminders:increase15m
        expr: |
          sum (
            (onduty_reminder_lateness_seconds_bucket{le=~"30|30.0"} > 0 and on (job, instance) onduty:process_is_new)
            or increase(onduty_reminder_lateness_seconds_bucket{le=~"30|30.0"}[15m])
          )

      - record: onduty:commitments_lapsed:increase15m
        expr: |
          sum by (reason) (
            (onduty_commitments_lapsed_total > 0 and on (job, instance) onduty:process_is_new)
            or increase(onduty_commitments_lapsed_total[15m])
          )

      - record: onduty:messages_abandoned:increase15m
        expr: |
          sum by (status) (
            (onduty_messages_abandoned_total > 0 and on (job, instance) onduty:process_is_new)
            or increase(onduty_messages_abandoned_total[15m])
          )

      - record: onduty:inputs_set_aside:increase15m
        expr: |
          sum (
            (onduty_events_total{type="input.set_aside"} > 0 and on (job, instance) onduty:process_is_new)
            or increase(onduty_events_total{type="input.set_aside"}[15m])
          )

      - record: onduty:routine_runs:increase15m
        expr: |
          sum by (outcome) (
            (onduty_routine_runs_total > 0 and on (job, instance) onduty:process_is_new)
            or increase(onduty_routine_runs_total[15m])
          )

      - alert: OndutyRemindersLate
        expr: onduty:punctual_reminders:increase15m / onduty:reminders:increase15m < 0.9
        labels: { severity: warning }
        annotations:
          summary: 'Over a tenth of recent reminders were more than 30 seconds late.'
          runbook: docs/monitoring.md#ondutyreminderslate

      - alert: OndutyPromiseBroken
        expr: onduty:commitments_lapsed:increase15m{reason!="unanswered"} > 0
        labels: { severity: warning }
        annotations:
          summary: 'A commitment went overdue, {{ $labels.reason }}.'
          runbook: docs/monitoring.md#ondutypromisebroken

      - alert: OndutyMessageGivenUp
        expr: onduty:messages_abandoned:increase15m > 0
        labels: { severity: warning }
        annotations:
          summary: 'A message was given up as {{ $labels.status }}.'
          runbook: docs/monitoring.md#ondutymessagegivenup

      - alert: OndutyRoutineFailed
        expr: onduty:routine_runs:increase15m{outcome=~"failed|undelivered|maybe_posted"} > 0
        labels: { severity: warning }
        annotations:
          summary: 'A run of a routine ended as {{ $labels.outcome }}.'
          runbook: docs/monitoring.md#ondutyroutinefailed

      - alert: OndutyInputSetAside
        expr: onduty:inputs_set_aside:increase15m > 0
        labels: { severity: warning }
        annotations:
          summary: 'The loop could not handle an input, and set it aside.'
          runbook: docs/monitoring.md#ondutyinputsetaside

  # Every watchdog sees the whole log, and several services fold each shard. Their gauges are never added up.
  - name: onduty-services
    rules:
      # A job named onduty is every service in one process. Workers may be scaled to zero.
      - alert: OndutyServiceDown
        expr: |
          max by (job) (up{job=~"onduty|ingress|loop|coordinator|scheduler|routines|outbox|projector|api"}) == 0
          or (
            absent(up{job="ingress"}) or absent(up{job="loop"}) or absent(up{job="coordinator"})
            or absent(up{job="scheduler"}) or absent(up{job="routines"}) or absent(up{job="outbox"})
            or absent(up{job="projector"}) or absent(up{job="api"})
          ) unless on () up{job="onduty"}
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No replica of {{ $labels.job }} answers.'
          runbook: docs/monitoring.md#ondutyservicedown

      - alert: OndutyWatchdogSilent
        expr: absent(sum(rate(onduty_watchdog_rounds_total[2m])) > 0)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No watchdog is completing its rounds.'
          runbook: docs/monitoring.md#ondutywatchdogsilent

      - alert: OndutyServerUnreachable
        expr: max by (subject) (onduty_incident_age_seconds{cause="unreachable"})
        labels: { severity: critical }
        annotations:
          summary: 'The watchdog cannot reach {{ $labels.subject }}.'
          runbook: docs/monitoring.md#ondutyserverunreachable

      - alert: OndutyDiskFull
        expr: max(onduty_incident_age_seconds{cause="disk_full"})
        labels: { severity: critical }
        annotations:
          summary: 'A disk of NATS is nearly full, so nothing is taken or sent.'
          runbook: docs/monitoring.md#ondutydiskfull

      - alert: OndutyStageStalled
        expr: max by (service) (onduty_oldest_work_seconds) > 60
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'The {{ $labels.service }} is not keeping up.'
          runbook: docs/monitoring.md#ondutystagestalled

      - alert: OndutyEmployeeHalted
        expr: max(onduty_employees_halted) > 0
        labels: { severity: critical }
        annotations:
          summary: 'An employee is halted by a fact that cannot be folded.'
          runbook: docs/monitoring.md#ondutyemployeehalted

      - alert: OndutyIncidentLingers
        expr: |
          max by (employee, cause, subject) (
            onduty_incident_age_seconds{cause!~"unreachable|disk_full|stalled|halted"}
          ) > 15 * 60
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.subject }} has been {{ $labels.cause }} for over 15 minutes.'
          runbook: docs/monitoring.md#ondutyincidentlingers

      - alert: OndutyAlertLost
        expr: sum(increase(onduty_alerts_total{outcome="lost"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: 'The watchdog gave up on posting an alert.'
          runbook: docs/monitoring.md#ondutyalertlost

      - alert: OndutyConnectionDown
        expr: max by (employee, channel) (onduty_connection_up) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.employee }} cannot hear {{ $labels.channel }}.'
          runbook: docs/monitoring.md#ondutyconnectiondown

      - alert: OndutyModelFailing
        expr: |
          sum(rate(onduty_model_calls_total{reply="failure"}[15m]))
          / sum(rate(onduty_model_calls_total[15m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Over a quarter of the calls to models fail.'
          runbook: docs/monitoring.md#ondutymodelfailing

      - alert: OndutyAttemptsFailing
        expr: |
          sum by (pool) (increase(onduty_attempts_total{status=~"failed|unknown"}[30m])) >= 5
          and sum by (pool) (increase(onduty_attempts_total{status=~"failed|unknown"}[30m]))
            / sum by (pool) (increase(onduty_attempts_total[30m])) > 0.5
        labels: { severity: warning }
        annotations:
          summary: 'Most attempts in the pool {{ $labels.pool }} fail.'
          runbook: docs/monitoring.md#ondutyattemptsfailing

# Samples are a minute apart.
rule_files: [rules.yml]
group_eval_order: [onduty-promises, onduty-services]

tests:
  - name: reminders are judged over all replicas, however Prometheus spells the bound
    input_series:
      - series: onduty_reminder_lateness_seconds_count{instance="a"}
        values: 0+10x60
      - series: onduty_reminder_lateness_seconds_bucket{instance="a",le="30"}
        values: 0+10x60
      - series: onduty_reminder_lateness_seconds_count{instance="b"}
        values: 0+1x20 30+10x39
      - series: onduty_reminder_lateness_seconds_bucket{instance="b",le="30.0"}
        values: 0+0x40 10+10x19
    alert_rule_test:
      - { alertname: OndutyRemindersLate, eval_time: 20m, exp_alerts: [] }
      - alertname: OndutyRemindersLate
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over a tenth of recent reminders were more than 30 seconds late.
              runbook: docs/monitoring.md#ondutyreminderslate
      - { alertname: OndutyRemindersLate, eval_time: 60m, exp_alerts: [] }

  - name: reminders that were late before the first scrape count, and a quiet time does not
    input_series:
      - series: process_start_time_seconds{instance="a"}
        values: _x20 1200x30
      - series: onduty_reminder_lateness_seconds_count{instance="a"}
        values: _x20 3x30
      - series: onduty_reminder_lateness_seconds_bucket{instance="a",le="30"}
        values: _x20 0x30
    alert_rule_test:
      - alertname: OndutyRemindersLate
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over a tenth of recent reminders were more than 30 seconds late.
              runbook: docs/monitoring.md#ondutyreminderslate
      - { alertname: OndutyRemindersLate, eval_time: 40m, exp_alerts: [] }

  - name: a person who does not answer has broken no promise of ours
    input_series:
      - series: onduty_commitments_lapsed_total{reason="unanswered"}
        values: 0+1x40
      - series: onduty_commitments_lapsed_total{reason="unkept"}
        values: 0x9 1x30
    alert_rule_test:
      - { alertname: OndutyPromiseBroken, eval_time: 9m, exp_alerts: [] }
      - alertname: OndutyPromiseBroken
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, reason: unkept }
            exp_annotations:
              summary: A commitment went overdue, unkept.
              runbook: docs/monitoring.md#ondutypromisebroken
      - { alertname: OndutyPromiseBroken, eval_time: 30m, exp_alerts: [] }

  - name: an old count is no news, but that of a new process is
    input_series:
      - series: process_start_time_seconds{instance="old"}
        values: -86400x40
      - series: onduty_messages_abandoned_total{instance="old",status="in_doubt"}
        values: 7x40
      - series: process_start_time_seconds{instance="new"}
        values: _x10 600x30
      - series: onduty_messages_abandoned_total{instance="new",status="dead"}
        values: _x10 1x30
    alert_rule_test:
      - { alertname: OndutyMessageGivenUp, eval_time: 5m, exp_alerts: [] }
      - alertname: OndutyMessageGivenUp
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, status: dead }
            exp_annotations:
              summary: A message was given up as dead.
              runbook: docs/monitoring.md#ondutymessagegivenup
      - { alertname: OndutyMessageGivenUp, eval_time: 30m, exp_alerts: [] }

  - name: a routine that is silent or skipped has not failed
    input_series:
      - series: onduty_routine_runs_total{outcome="silent"}
        values: 0+1x20
      - series: onduty_routine_runs_total{outcome="skipped"}
        values: 0+1x20
      - series: onduty_routine_runs_total{outcome="failed"}
        values: 0x9 1x10
    alert_rule_test:
      - { alertname: OndutyRoutineFailed, eval_time: 9m, exp_alerts: [] }
      - alertname: OndutyRoutineFailed
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, outcome: failed }
            exp_annotations:
              summary: A run of a routine ended as failed.
              runbook: docs/monitoring.md#ondutyroutinefailed

  - name: an input is set aside
    input_series:
      - series: onduty_events_total{type="decision.made"}
        values: 0+5x20
      - series: onduty_events_total{type="input.set_aside"}
        values: 0x9 1x10
    alert_rule_test:
      - { alertname: OndutyInputSetAside, eval_time: 9m, exp_alerts: [] }
      - alertname: OndutyInputSetAside
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The loop could not handle an input, and set it aside.
              runbook: docs/monitoring.md#ondutyinputsetaside

  - name: a service is down when its last replica fails or is no longer found
    input_series:
      - series: up{job="loop",instance="a"}
        values: 0x20
      - series: up{job="loop",instance="b"}
        values: 1x9 0x10
      - series: up{job="api"}
        values: 1x9 stale
      - series: up{job="executor"}
        values: 0x20
      - series: up{job="ingress"}
        values: 1x20
      - series: up{job="coordinator"}
        values: 1x20
      - series: up{job="scheduler"}
        values: 1x20
      - series: up{job="routines"}
        values: 1x20
      - series: up{job="outbox"}
        values: 1x20
      - series: up{job="projector"}
        values: 1x20
    alert_rule_test:
      - { alertname: OndutyServiceDown, eval_time: 11m, exp_alerts: [] }
      - alertname: OndutyServiceDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: critical, job: loop }
            exp_annotations:
              summary: No replica of loop answers.
              runbook: docs/monitoring.md#ondutyservicedown
          - exp_labels: { severity: critical, job: api }
            exp_annotations:
              summary: No replica of api answers.
              runbook: docs/monitoring.md#ondutyservicedown

  - name: one process may stand for every service
    input_series:
      - series: up{job="onduty"}
        values: 1x9 0x10
    alert_rule_test:
      - { alertname: OndutyServiceDown, eval_time: 9m, exp_alerts: [] }
      - alertname: OndutyServiceDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: critical, job: onduty }
            exp_annotations:
              summary: No replica of onduty answers.
              runbook: docs/monitoring.md#ondutyservicedown

  - name: one watchdog is enough, and a stuck one is as bad as none
    input_series:
      - series: onduty_watchdog_rounds_total{instance="a"}
        values: 5x19 stale
      - series: onduty_watchdog_rounds_total{instance="b"}
        values: 0+6x10 60x8 stale
    alert_rule_test:
      - { alertname: OndutyWatchdogSilent, eval_time: 10m, exp_alerts: [] }
      - alertname: OndutyWatchdogSilent
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No watchdog is completing its rounds.
              runbook: docs/monitoring.md#ondutywatchdogsilent
      - alertname: OndutyWatchdogSilent
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No watchdog is completing its rounds.
              runbook: docs/monitoring.md#ondutywatchdogsilent

  - name: two watchdogs make one alert, and an incident has only one
    input_series:
      - series: onduty_incident_age_seconds{instance="a",cause="unreachable",subject="nats"}
        values: _x5 0+60x20
      - series: onduty_incident_age_seconds{instance="b",cause="unreachable",subject="nats"}
        values: _x5 0+60x20
      - series: onduty_incident_age_seconds{instance="a",employee="ada",cause="undeliverable",subject="slack"}
        values: 0+60x25
      - series: onduty_incident_age_seconds{instance="b",employee="ada",cause="undeliverable",subject="slack"}
        values: 0+60x25
    alert_rule_test:
      - { alertname: OndutyServerUnreachable, eval_time: 4m, exp_alerts: [] }
      - alertname: OndutyServerUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, subject: nats }
            exp_annotations:
              summary: The watchdog cannot reach nats.
              runbook: docs/monitoring.md#ondutyserverunreachable
      - { alertname: OndutyIncidentLingers, eval_time: 14m, exp_alerts: [] }
      - alertname: OndutyIncidentLingers
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning, employee: ada, cause: undeliverable, subject: slack }
            exp_annotations:
              summary: slack has been undeliverable for over 15 minutes.
              runbook: docs/monitoring.md#ondutyincidentlingers

  - name: a full disk is critical at once, and does not also linger
    input_series:
      - series: onduty_incident_age_seconds{instance="a",cause="disk_full",subject="nats"}
        values: _x5 0+60x20
    alert_rule_test:
      - { alertname: OndutyDiskFull, eval_time: 4m, exp_alerts: [] }
      - alertname: OndutyDiskFull
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A disk of NATS is nearly full, so nothing is taken or sent.
              runbook: docs/monitoring.md#ondutydiskfull
      - { alertname: OndutyIncidentLingers, eval_time: 25m, exp_alerts: [] }

  - name: a stage is stalled only if it stays behind
    input_series:
      - series: onduty_oldest_work_seconds{instance="a",service="loop"}
        values: 40x3 90 40x5
      - series: onduty_oldest_work_seconds{instance="b",service="loop"}
        values: 40x3 90 40x5
      - series: onduty_oldest_work_seconds{instance="a",service="outbox"}
        values: 0x3 60+60x6
    alert_rule_test:
      - { alertname: OndutyStageStalled, eval_time: 4m, exp_alerts: [] }
      - alertname: OndutyStageStalled
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, service: outbox }
            exp_annotations:
              summary: The outbox is not keeping up.
              runbook: docs/monitoring.md#ondutystagestalled

  - name: every replica reports the same halted employee
    input_series:
      - series: onduty_employees_halted{instance="a"}
        values: 0x4 1x5
      - series: onduty_employees_halted{instance="b"}
        values: 0x4 1x5
    alert_rule_test:
      - { alertname: OndutyEmployeeHalted, eval_time: 4m, exp_alerts: [] }
      - alertname: OndutyEmployeeHalted
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: An employee is halted by a fact that cannot be folded.
              runbook: docs/monitoring.md#ondutyemployeehalted

  - name: an alert is lost
    input_series:
      - series: onduty_alerts_total{outcome="delivered"}
        values: 0+1x20
      - series: onduty_alerts_total{outcome="lost"}
        values: 0x9 1x10
    alert_rule_test:
      - { alertname: OndutyAlertLost, eval_time: 9m, exp_alerts: [] }
      - alertname: OndutyAlertLost
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The watchdog gave up on posting an alert.
              runbook: docs/monitoring.md#ondutyalertlost

  - name: a connection that another replica holds is not down
    input_series:
      - series: onduty_connection_up{instance="a",employee="ada",channel="slack"}
        values: 0x20
      - series: onduty_connection_up{instance="b",employee="ada",channel="slack"}
        values: 1x9 0x10
    alert_rule_test:
      - { alertname: OndutyConnectionDown, eval_time: 14m, exp_alerts: [] }
      - alertname: OndutyConnectionDown
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical, employee: ada, channel: slack }
            exp_annotations:
              summary: ada cannot hear slack.
              runbook: docs/monitoring.md#ondutyconnectiondown

  - name: a model fails while its fallback answers
    input_series:
      - series: onduty_model_calls_total{reply="answer"}
        values: 0+10x60
      - series: onduty_model_calls_total{reply="failure"}
        values: 0+1x30 40+10x29
    alert_rule_test:
      - { alertname: OndutyModelFailing, eval_time: 30m, exp_alerts: [] }
      - alertname: OndutyModelFailing
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over a quarter of the calls to models fail.
              runbook: docs/monitoring.md#ondutymodelfailing

  - name: a pool fails only if most of several attempts do
    input_series:
      - series: onduty_attempts_total{pool="busy",status="completed"}
        values: 0+5x30
      - series: onduty_attempts_total{pool="busy",status="failed"}
        values: 0+1x30
      - series: onduty_attempts_total{pool="quiet",status="failed"}
        values: 0x9 2x20
      - series: onduty_attempts_total{instance="a",pool="broken",status="failed"}
        values: 0x9 3x20
      - series: onduty_attempts_total{instance="b",pool="broken",status="unknown"}
        values: 0x9 3x20
    alert_rule_test:
      - { alertname: OndutyAttemptsFailing, eval_time: 9m, exp_alerts: [] }
      - alertname: OndutyAttemptsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, pool: broken }
            exp_annotations:
              summary: Most attempts in the pool broken fail.
              runbook: docs/monitoring.md#ondutyattemptsfailing

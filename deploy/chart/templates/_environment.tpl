{{/* A variable that has the name and the value of a key in the Secret of passwords. */}}
{{- define "onduty.password" -}}
- name: {{ last . }}
  valueFrom:
    secretKeyRef: { name: {{ (first .).Values.secrets.passwords | quote }}, key: {{ last . }} }
{{- end }}

{{/* From the root context, a variable's name and a user. Kubernetes fills in $(NAME). */}}
{{- define "onduty.natsUrl" -}}
{{- $ := first . }}
{{- $key := include "onduty.passwordKey" (last .) }}
{{- $url := $.Values.nats.externalUrl | default (printf "nats://%s:4222" (include "onduty.name" (list $ "nats"))) }}
{{- include "onduty.password" (list $ $key) }}
- name: {{ index . 1 }}
  value: {{ $url | replace "://" (printf "://%s:$(%s)@" (last .) $key) | quote }}
{{- end }}

{{- define "onduty.environment" -}}
{{- $ := first . }}
{{- $component := last . }}
{{- $plain := dict "ONDUTY_LOG_LEVEL" $.Values.logLevel "ONDUTY_SHARDS" $.Values.shards
    "ONDUTY_LOG_REPLICAS" $.Values.nats.replicas "ONDUTY_URL" $.Values.url }}
{{- $secrets := list -}}
env:
  {{- if $component.pool }}
    {{- $secrets = list $component.secret }}
    {{- $_ := set $plain "ONDUTY_POOL" $component.pool }}
    {{- $_ := set $plain "ONDUTY_SANDBOX" "container" }}
    {{- $_ := set $plain "ONDUTY_EMPLOYEES_DIR" "/employees" }}
    {{- $_ := set $plain "ONDUTY_CONCURRENCY" $component.concurrency }}
    {{- $_ := set $plain "ONDUTY_DRAIN_SECONDS" $component.drainSeconds }}
    {{- include "onduty.natsUrl" (list $ "ONDUTY_WORKER_NATS_URL" $component.user) | nindent 2 }}
  {{- else }}
    {{- include "onduty.natsUrl" (list $ "ONDUTY_NATS_URL" $component.user) | nindent 2 }}
    {{- if and $.Values.nats.externalUrl $.Values.nats.externalMonitoring }}
      {{- $_ := set $plain "ONDUTY_NATS_MONITORING_URL" (printf "http://%s" $.Values.nats.externalMonitoring) }}
    {{- end }}
  {{- end }}

  {{- if has "work" $component.needs }}
    {{- include "onduty.natsUrl" (list $ "ONDUTY_WORK_NATS_URL" "work") | nindent 2 }}
  {{- end }}

  {{- if has "token" $component.needs }}
    {{- include "onduty.password" (list $ "ONDUTY_ADMIN_TOKEN") | nindent 2 }}
  {{- end }}

  {{- if and (has "database" $component.needs) $.Values.postgres.external }}
    {{- include "onduty.password" (list $ "ONDUTY_DATABASE_URL") | nindent 2 }}
  {{- else if has "database" $component.needs }}
    {{- $database := printf "%s:5432/onduty" (include "onduty.name" (list $ "postgres")) }}
    {{- include "onduty.password" (list $ "POSTGRES_APP_PASSWORD") | nindent 2 }}
  - name: ONDUTY_DATABASE_URL
    value: postgres://onduty_app:$(POSTGRES_APP_PASSWORD)@{{ $database }}
    {{- if has "schema" $component.needs }}
      {{- include "onduty.password" (list $ "POSTGRES_PASSWORD") | nindent 2 }}
  - name: ONDUTY_DATABASE_ADMIN_URL
    value: postgres://onduty:$(POSTGRES_PASSWORD)@{{ $database }}
    {{- end }}
  {{- end }}

  {{- if has "schema" $component.needs }}
    {{- $_ := set $plain "ONDUTY_POOLS" (keys $.Values.pools | sortAlpha | join ",") }}
  - name: ONDUTY_READER_PASSWORD
    valueFrom:
      secretKeyRef: { name: {{ $.Values.secrets.passwords | quote }}, key: POSTGRES_READER_PASSWORD, optional: true }
  {{- end }}

  {{- if has "api" $component.needs }}
    {{- $_ := set $plain "ONDUTY_URL" (printf "http://%s:4680" (include "onduty.name" (list $ "api"))) }}
    {{- $_ := set $plain "ONDUTY_DATA_DIR" "/tmp/onduty" }}
    {{- $_ := set $plain "ONDUTY_LOG_LEVEL" "warn" }}
  {{- end }}

  {{- if $component.volume }}
    {{- $_ := set $plain "ONDUTY_DATA_DIR" "/data/onduty" }}
  {{- end }}

  {{- range $name, $value := mergeOverwrite $plain $.Values.env }}
  - { name: {{ $name | quote }}, value: {{ $value | quote }} }
  {{- end }}

{{- if has "references" $component.needs }}
  {{- /* The workers' secrets too, in order to mask them. */}}
  {{- range include "onduty.components" $ | fromYaml }}{{ $secrets = append $secrets .secret }}{{ end }}
  {{- $secrets = append $secrets $.Values.secrets.employees }}
{{- end }}
{{- with $secrets | compact | uniq }}
envFrom:
  {{- range . }}
  - secretRef: { name: {{ . | quote }}, optional: true }
  {{- end }}
{{- end }}
{{- end }}

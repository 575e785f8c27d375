{{/* Most helpers take a list whose first item is the root context. */}}

{{- define "onduty.name" -}}
{{- $ := first . -}}
{{- if gt (len $.Release.Name) 25 }}{{ fail "The release's name may have up to 25 characters" }}{{ end -}}
{{ $.Release.Name }}-{{ last . }}
{{- end }}

{{- define "onduty.release" -}}
app.kubernetes.io/name: onduty
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "onduty.selector" -}}
{{ include "onduty.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "onduty.metadata" -}}
name: {{ include "onduty.name" . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "onduty.selector" . | nindent 2 }}
{{- end }}

{{- define "onduty.image" -}}
{{ list ((first .).Values.images.registry | trimSuffix "/") (last .) | compact | join "/" | quote }}
{{- end }}

{{/* The key of a NATS user's password, in the Secret and in the server's environment. */}}
{{- define "onduty.passwordKey" -}}
NATS_{{ . | upper | replace "-" "_" }}_PASSWORD
{{- end }}

{{/* Every Onduty pod by its component's name, with its settings and what it needs. */}}
{{- define "onduty.components" -}}
{{- $all := dict }}
{{- range $name, $service := .Files.Get "services.yaml" | fromYaml }}
  {{- $command := list "node" (printf "apps/%s/dist/main.js" $name) }}
  {{- $_ := set $all $name (dict "job" $name "user" $name "command" $command "needs" $service.needs) }}
{{- end }}
{{- $_ := set $all "migrate" (dict "user" "operator" "needs" (list "database" "work" "schema")
    "command" (list "node" "apps/projector/dist/migrate/main.js")) }}
{{- $_ := set $all "cli" (dict "user" "operator" "needs" (list "token" "references" "database" "folders" "api")
    "command" (list "sleep" "infinity")) }}
{{- range $name, $component := $all }}
  {{- range $layer := list $.Values.defaults (get $.Values.services $name | default dict) }}
    {{- range $key, $value := $layer }}{{ $_ := set $component $key $value }}{{ end }}
  {{- end }}
{{- end }}
{{- range $pool, $own := .Values.pools }}
  {{- $component := dict "job" "executor" "pool" $pool "user" (printf "pool-%s" $pool)
      "command" (list "node" "apps/executor/dist/main.js") "needs" (list "outside") }}
  {{- range $layer := list $.Values.defaults $.Values.workers $own }}
    {{- range $key, $value := $layer }}{{ $_ := set $component $key $value }}{{ end }}
  {{- end }}
  {{- if and $component.secret (ne $pool "default") (not (hasKey $own "secret")) }}
    {{- $_ := set $component "secret" (printf "%s-%s" $component.secret $pool) }}
  {{- end }}
  {{- if and $.Values.employeesVolume (not (hasKey $own "employees")) }}
    {{- fail (printf "Set pools.%s.employees to the ids of the employees whose folders hold its programs, or to []" $pool) }}
  {{- end }}
  {{- if and $component.employees (not $.Values.employeesVolume) }}
    {{- fail (printf "pools.%s.employees needs employeesVolume" $pool) }}
  {{- end }}
  {{- $_ := set $all (printf "executor-%s" $pool) $component }}
{{- end }}
{{- toYaml $all }}
{{- end }}

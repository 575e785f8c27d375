{{- define "onduty.subjects" -}}
[
{{- range . }}
  {{ quote . }}
{{- end }}
]
{{- end }}

{{- define "onduty.login" -}}
user: {{ quote . }}, password: ${{ include "onduty.passwordKey" . }}
{{- end }}

{{/* What a service of services.yaml may send to. */}}
{{- define "onduty.mayPublish" -}}
{{- $subjects := .publish | default list }}
{{- range .writes }}
  {{- $subjects = append $subjects (printf "onduty.log.*.%s" .) }}
{{- end }}
{{- range .leases }}
  {{- $subjects = append $subjects (printf "$KV.onduty_leases.%s.>" .) }}
{{- end }}
{{- if .leases }}
  {{- /* The bucket lives in memory, so any holder must be able to make it again. */}}
  {{- $subjects = concat $subjects (list "$JS.API.STREAM.CREATE.KV_onduty_leases" "$JS.API.STREAM.PURGE.KV_onduty_leases") }}
{{- end }}
{{- range .stores }}
  {{- $subjects = concat $subjects (list (printf "$O.%s.>" .) (printf "$JS.API.STREAM.CREATE.OBJ_%s" .) (printf "$JS.API.STREAM.PURGE.OBJ_%s" .)) }}
{{- end }}
{{- $reading := list "$JS.API.INFO" "$JS.API.STREAM.INFO.*" "$JS.API.STREAM.MSG.GET.*" "$JS.API.CONSUMER.>" "$JS.FC.>" }}
{{- include "onduty.subjects" (concat $subjects $reading) }}
{{- end }}

{{/* The accounts for NATS, here and, as deploy/nats/accounts.conf, for Compose. */}}
{{- define "onduty.accounts" -}}
{{- $work := list "onduty.work.POOL.*" "onduty.reads.POOL.*" "$JS.API.INFO" }}
{{- range list "ONDUTY_WORK" "ONDUTY_READS" }}
  {{- $work = concat $work (list (printf "$JS.API.CONSUMER.INFO.%s.POOL" .) (printf "$JS.API.CONSUMER.MSG.NEXT.%s.POOL" .) (printf "$JS.ACK.%s.POOL.>" .)) }}
{{- end -}}
# Made from the chart's services.yaml.
accounts {
  ONDUTY {
    jetstream: enabled
    users: [
      { {{ include "onduty.login" "operator" }} }
      {{- range $name, $service := .Files.Get "services.yaml" | fromYaml }}
      {
        {{- if $service.peers }}
        {{- $peers := printf "onduty.peers.%s.>" (first $service.leases) }}
        {{- $_ := set $service "publish" (concat ($service.publish | default list) (list $peers (printf "_INBOX.%s.>" $name))) }}
        {{- $_ := set $service "subscribe" (append ($service.subscribe | default list) $peers) }}
        {{- end }}
        {{ include "onduty.login" $name }}
        permissions {
          publish: {{ include "onduty.mayPublish" $service | indent 10 | trim }}
          subscribe: {{ concat ($service.subscribe | default list) (list "onduty.disk" (printf "_INBOX.%s.>" $name)) | toRawJson }}
        }
      }
      {{- end }}
    ]
  }

  WORK {
    jetstream: enabled
    users: [{ {{ include "onduty.login" "work" }} }]
    exports: [
      {{- range $work }}
      { service: {{ replace "POOL" "*" . | quote }}, response_type: stream }
      {{- end }}
    ]
  }
  {{- range $pool, $_ := .Values.pools }}

  POOL_{{ $pool }} {
    users: [
      {
        {{ include "onduty.login" (printf "pool-%s" $pool) }}
        permissions { subscribe: "_INBOX.>" }
      }
    ]
    imports: [
      {{- range $work }}
      { service: { account: WORK, subject: {{ replace "POOL" $pool . | quote }} } }
      {{- end }}
    ]
  }
  {{- end }}
}
{{- end }}

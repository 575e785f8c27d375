{{- if and .Values.keda.enabled (not .Values.stopped) }}
{{- $monitoring := printf "%s.%s.svc:8222" (include "onduty.name" (list $ "nats-peers")) .Release.Namespace }}
{{- if .Values.nats.externalUrl }}
  {{- $monitoring = required "KEDA needs nats.externalMonitoring, or set keda.enabled=false" .Values.nats.externalMonitoring }}
{{- end }}
{{- range $name, $component := include "onduty.components" . | fromYaml }}
{{- if $component.pool }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "onduty.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ include "onduty.name" (list $ $name) }} }
  minReplicaCount: {{ $component.minReplicas }}
  maxReplicaCount: {{ $component.maxReplicas }}
  pollingInterval: {{ $.Values.keda.pollingSeconds }}
  cooldownPeriod: {{ $.Values.keda.cooldownSeconds }}
  triggers:
    # A hint stays unacknowledged while its task runs, so the lag is never zero under a busy worker.
    {{- range list "ONDUTY_WORK" "ONDUTY_READS" }}
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: {{ $monitoring | quote }}
        account: WORK
        stream: {{ . }}
        consumer: {{ $component.pool | quote }}
        lagThreshold: {{ $component.concurrency | quote }}
        activationLagThreshold: '0'
    {{- end }}
{{- end }}
{{- end }}
{{- end }}

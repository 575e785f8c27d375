{{/* What the restricted pod security level asks of a pod that runs as the given user. */}}
{{- define "onduty.podBasics" -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
{{- with (first .).Values.images.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "onduty.containerBasics" -}}
image: {{ include "onduty.image" . }}
imagePullPolicy: {{ (first .).Values.images.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{- define "onduty.spread" -}}
topologySpreadConstraints:
  {{- range $key := list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
  - topologyKey: {{ $key }}
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "onduty.selector" $ | nindent 8 }}
  {{- end }}
{{- end }}

{{- define "onduty.disruptionBudget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "onduty.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "onduty.selector" . | nindent 6 }}
{{- end }}

{{- define "onduty.volumeClaim" -}}
volumeClaimTemplates:
  - metadata: { name: data }
    spec:
      accessModes: [ReadWriteOnce]
      {{- with .storageClass }}
      storageClassName: {{ . | quote }}
      {{- end }}
      resources:
        requests: { storage: {{ .storage | quote }} }
{{- end }}

{{/* The spec of an Onduty pod, from the root context, a component's name and the component. */}}
{{- define "onduty.pod" -}}
{{- $ := first . }}
{{- $name := index . 1 }}
{{- $component := last . }}
{{- $folders := and (has "folders" $component.needs) $.Values.employeesVolume }}
{{- include "onduty.podBasics" (list $ 1000) }}
{{ include "onduty.spread" (list $ $name) }}
nodeSelector: {{ toJson $component.nodeSelector }}
tolerations: {{ toJson $component.tolerations }}
terminationGracePeriodSeconds: {{ add ($component.drainSeconds | default 0) 30 }}
# The pod's own first process then reaps orphans, and signals reach ours as usual.
shareProcessNamespace: true
containers:
  - name: onduty
    {{- include "onduty.containerBasics" (list $ ($component.image | default $.Values.images.onduty)) | nindent 4 }}
    command: {{ toJson $component.command }}
    resources: {{ toJson $component.resources }}
    {{- include "onduty.environment" (list $ $component) | nindent 4 }}
    {{- if $component.job }}
    ports: [{ name: http, containerPort: 4680 }]
    # A service opens its port once it has read the log.
    startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, failureThreshold: 300 }
    livenessProbe: { httpGet: { path: /healthz, port: http }, timeoutSeconds: 5, failureThreshold: 6 }
    readinessProbe: { httpGet: { path: /readyz, port: http }, timeoutSeconds: 5, periodSeconds: 5 }
    {{- end }}
    {{- if has "clients" $component.needs }}
    # Requests keep coming until every proxy has heard that the pod is leaving.
    lifecycle: { preStop: { exec: { command: [sleep, '5'] } } }
    {{- end }}
    volumeMounts:
      - { name: tmp, mountPath: /tmp }
      {{- if $folders }}
      - { name: employees, mountPath: /employees, readOnly: true }
      {{- end }}
      {{- range $component.employees }}
      - { name: employees, subPath: {{ quote . }}, mountPath: {{ printf "/employees/%s" . | quote }}, readOnly: true }
      {{- end }}
      {{- if $component.volume }}
      - { name: data, mountPath: /data }
      {{- end }}
volumes:
  - { name: tmp, emptyDir: {} }
  {{- with $component.volume }}
  - {{ merge (dict "name" "data") . | toJson }}
  {{- end }}
  {{- if or $folders $component.employees }}
  - {{ merge (dict "name" "employees") $.Values.employeesVolume | toJson }}
  {{- end }}
{{- end }}

{{- if not .Values.nats.externalUrl }}
{{- $name := include "onduty.name" (list $ "nats") }}
{{- $peers := include "onduty.name" (list $ "nats-peers") }}
{{- $servers := until (int .Values.nats.replicas) }}
{{- $users := list "operator" "work" "route" }}
{{- range include "onduty.components" . | fromYaml }}{{ $users = append $users .user }}{{ end -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "onduty.metadata" (list $ "nats") | nindent 2 }}
data:
  nats.conf: |
    server_name: $POD_NAME
    port: 4222
    http_port: 8222
    max_payload: 8MB
    # The disk's monitor stops writes in time. NATS's own limit would go by the room at its start.
    jetstream { store_dir: /data, sync_interval: always, max_file_store: 1024TB }
    {{- if gt (len $servers) 1 }}
    cluster {
      name: onduty
      port: 6222
      # KEDA then finds a consumer's leader by the routes' names.
      no_advertise: true
      authorization { user: route, password: $NATS_ROUTE_PASSWORD }
      routes: [{{ range $servers }}{{ if . }}, {{ end }}$ROUTE_{{ . }}{{ end }}]
    }
    {{- end }}
    include accounts.conf
  accounts.conf: |
    {{- include "onduty.accounts" . | nindent 4 }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "onduty.metadata" (list $ "nats") | nindent 2 }}
spec:
  serviceName: {{ $peers }}
  replicas: {{ len $servers }}
  # None is ready until most are up.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "onduty.selector" (list $ "nats") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "onduty.selector" (list $ "nats") | nindent 8 }}
      annotations:
        onduty/accounts: {{ include "onduty.accounts" . | sha256sum | quote }}
    spec:
      {{- include "onduty.podBasics" (list $ 1000) | nindent 6 }}
      {{- include "onduty.spread" (list $ "nats") | nindent 6 }}
      containers:
        - name: nats
          {{- include "onduty.containerBasics" (list $ .Values.images.nats) | nindent 10 }}
          command: [nats-server, --config, /etc/onduty/nats.conf]
          resources: {{ toJson .Values.nats.resources }}
          env:
            - name: POD_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            {{- range uniq $users }}
            {{- include "onduty.password" (list $ (include "onduty.passwordKey" .)) | nindent 12 }}
            {{- end }}
            {{- range $servers }}
            # NATS parses a variable's value, hence the inner quotes.
            - name: ROUTE_{{ . }}
              value: '"nats://route:$(NATS_ROUTE_PASSWORD)@{{ $name }}-{{ . }}.{{ $peers }}:6222"'
            {{- end }}
          ports:
            - { name: client, containerPort: 4222 }
            - { name: cluster, containerPort: 6222 }
            - { name: monitor, containerPort: 8222 }
          # A restart moves on to the next server only when this one's streams have caught up.
          startupProbe:
            httpGet: { path: /healthz, port: monitor }
            timeoutSeconds: 5
            failureThreshold: 180
          readinessProbe:
            httpGet: { path: '/healthz?js-server-only=true', port: monitor }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: '/healthz?js-enabled-only=true', port: monitor }
            timeoutSeconds: 5
            failureThreshold: 6
          volumeMounts:
            - { name: config, mountPath: /etc/onduty, readOnly: true }
            - { name: data, mountPath: /data }
        - name: disk
          {{- include "onduty.containerBasics" (list $ .Values.images.onduty) | nindent 10 }}
          command: [node, apps/watchdog/dist/disk/main.js, /data]
          resources: { requests: { cpu: 10m, memory: 128Mi }, limits: { memory: 256Mi } }
          env:
            {{- include "onduty.password" (list $ "NATS_WATCHDOG_PASSWORD") | nindent 12 }}
            - name: ONDUTY_NATS_URL
              value: nats://watchdog:$(NATS_WATCHDOG_PASSWORD)@127.0.0.1:4222
          volumeMounts:
            - { name: data, mountPath: /data, readOnly: true }
      volumes:
        - { name: config, configMap: { name: {{ $name }} } }
  {{- include "onduty.volumeClaim" .Values.nats | nindent 2 }}
---
{{ include "onduty.disruptionBudget" (list $ "nats") }}
---
apiVersion: v1
kind: Service
metadata: {{- include "onduty.metadata" (list $ "nats") | nindent 2 }}
spec:
  selector: {{- include "onduty.selector" (list $ "nats") | nindent 4 }}
  ports: [{ name: client, port: 4222 }]
---
apiVersion: v1
kind: Service
metadata: {{- include "onduty.metadata" (list $ "nats-peers") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "onduty.selector" (list $ "nats") | nindent 4 }}
  ports: [{ name: cluster, port: 6222 }, { name: monitor, port: 8222 }]
{{- end }}

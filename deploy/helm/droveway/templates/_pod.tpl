{{/* The pod of a shard or a gateway. It takes what "droveway.workload" takes, and the `selector`. */}}
{{- define "droveway.pod" -}}
{{- $values := .root.Values -}}
automountServiceAccountToken: false
enableServiceLinks: false
terminationGracePeriodSeconds: {{ .settings.terminationGracePeriodSeconds }}
securityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
{{- with $values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
nodeSelector: {{ toJson .settings.nodeSelector }}
tolerations: {{ toJson .settings.tolerations }}
affinity: {{ toJson .settings.affinity }}
topologySpreadConstraints:
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- .selector | nindent 8 }}
containers:
  - name: {{ .role }}
    image: "{{ $values.image.repository }}:{{ $values.image.tag | default .root.Chart.AppVersion }}"
    imagePullPolicy: {{ $values.image.pullPolicy }}
    args: {{ concat (list .role $values.world.path "--port" (toString .port)) .args $values.world.args .settings.args | toJson }}
    ports:
      - { name: http, containerPort: {{ .port }} }
    env:
      - name: DROVEWAY_WORLD
        value: {{ $values.world.name | default .root.Release.Name | replace "." "-" | quote }}
      {{- $secrets := .secrets }}
      {{- range $name := list "redis" "nats" }}
      {{- $server := get $values $name }}
      {{- if not (or $server.url $server.secret) }}{{ fail (printf "Set %s.url, or %s.secret." $name $name) }}{{ end }}
      {{- $secrets = append $secrets $server.secret }}
      {{- with $server.url }}
      - name: {{ upper $name }}_URL
        value: {{ quote . }}
      {{- end }}
      {{- end }}
      {{- range $values.env }}
      - {{ toJson . }}
      {{- end }}
    {{- with $secrets | compact | uniq }}
    envFrom:
      {{- range . }}
      - secretRef: { name: {{ quote . }} }
      {{- end }}
    {{- end }}
    # A large map takes a while to load, and the port opens only afterwards.
    startupProbe:
      httpGet: { path: /healthz, port: http }
      periodSeconds: 2
      failureThreshold: 150
    livenessProbe:
      httpGet: { path: /healthz, port: http }
      periodSeconds: 10
      timeoutSeconds: 5
    readinessProbe:
      httpGet: { path: /readyz, port: http }
      periodSeconds: 2
      timeoutSeconds: 2
    {{- if eq .role "gateway" }}
    # Stops only once it has left the Service, so that its clients reconnect to another.
    lifecycle:
      preStop:
        exec: { command: [sleep, "5"] }
    {{- end }}
    resources: {{ toJson .settings.resources }}
    securityContext:
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: { drop: [ALL] }
    volumeMounts:
      - { name: tmp, mountPath: /tmp }
      {{- if $values.world.volume }}
      - { name: world, mountPath: {{ quote $values.world.path }}, readOnly: true }
      {{- end }}
      {{- range $values.volumeMounts }}
      - {{ toJson . }}
      {{- end }}
volumes:
  - { name: tmp, emptyDir: {} }
  {{- with $values.world.volume }}
  - {{ merge (dict "name" "world") . | toJson }}
  {{- end }}
  {{- range $values.volumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

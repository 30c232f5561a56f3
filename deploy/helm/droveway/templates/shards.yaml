{{- $names := list }}
{{- range .Values.zones }}
{{- if has .name $names }}{{ fail (printf "The zone %q is listed twice." .name) }}{{ end }}
{{- $names = append $names .name }}
{{- $settings := mergeOverwrite (deepCopy $.Values.shard) . }}
{{- include "droveway.workload" (dict "root" $ "name" (print "shard-" .name) "role" "shard" "port" 7351 "args" (list "--zones" .name) "secrets" list "settings" $settings) }}
{{- end }}
---
# Nothing calls a shard. This only lets Prometheus find them.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "droveway.nameOf" (list . "shards") }}
  labels: {{- include "droveway.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "droveway.selector" . | nindent 4 }}
    app.kubernetes.io/component: shard
  ports:
    - { name: http, port: 7351, targetPort: http }

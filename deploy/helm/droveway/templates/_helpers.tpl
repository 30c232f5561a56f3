{{- define "droveway.name" -}}
{{- if contains "droveway" .Release.Name }}{{ .Release.Name }}{{ else }}{{ .Release.Name }}-droveway{{ end }}
{{- end }}

{{/* Takes the root and a word. A name that Kubernetes would refuse is cut to fit, and a digest keeps it unique. */}}
{{- define "droveway.nameOf" -}}
{{- $name := printf "%s-%s" (include "droveway.name" (first .)) (last .) }}
{{- if regexMatch "^[a-z0-9-]{1,62}[a-z0-9]$" $name }}{{ $name }}
{{- else }}{{ regexReplaceAll "[^a-z0-9]+" (lower $name) "-" | trunc 54 | trimSuffix "-" }}-{{ sha256sum $name | trunc 8 }}
{{- end }}
{{- end }}

{{- define "droveway.selector" -}}
app.kubernetes.io/name: droveway
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "droveway.labels" -}}
{{ include "droveway.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

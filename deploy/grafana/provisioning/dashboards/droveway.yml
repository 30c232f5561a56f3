apiVersion: 1
providers:
  - name: droveway
    folder: Droveway
    type: file
    options: { path: /etc/grafana/dashboards }

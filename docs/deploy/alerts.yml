# Prometheus alert rules for paipu, scraped as the job `paipu`.
# Every API machine reports the same store, so the store's gauges are taken at their highest.
groups:
  - name: paipu
    rules:
      - alert: PaipuDown
        expr: up{job="paipu"} == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} gives no metrics. Its /healthz says why."

      - alert: PaipuCannotWrite
        expr: max by (cause) (paipu_store_trouble) == 1
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "The store takes no writes: {{ $labels.cause }}."

      - alert: PaipuFailsRequests
        expr: sum(rate(paipu_requests_total{status=~"5.."}[5m])) / sum(rate(paipu_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: page}
        annotations:
          summary: More than 1% of requests fail. The log has each one's cause.

      - alert: PaipuScoringIsBehind
        expr: max(paipu_backlog_age_seconds) > 60
        for: 5m
        labels: {severity: page}
        annotations:
          summary: No worker is running, the broker is down, or there are too few workers.

      - alert: PaipuSealIsBehind
        expr: max(paipu_seal_lag_seconds) > 120
        for: 5m
        labels: {severity: page}
        annotations:
          summary: The worker that holds the signing key is down, or refuses the store. See its log.

      - alert: PaipuMatchSetAside
        expr: max(paipu_set_aside) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: A match made a worker fail. `paipu status` shows the error.

      - alert: PaipuMatchWaitsOnAGap
        expr: max(paipu_waiting) > 0
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: A game server has lost an event. `paipu status` shows the missing seq.

      - alert: PaipuCannotReadTheArchive
        expr: min(paipu_archive_readable) == 0
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: Archived matches get 503. `paipu status` shows the cause.

      - alert: PaipuCannotArchive
        expr: max(paipu_archive_failing) > 0
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: The workers can't add to the archive. Their log has the cause.

      # paipu's other kinds of alert have rules above.
      - alert: PaipuRaisedAnAlert
        expr: max by (kind) (paipu_alerts{kind=~"finding_rate|abandoned"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: "An alert of the kind {{ $labels.kind }} stands. `paipu status` says where."

      - alert: PaipuWebhookFails
        expr: max(paipu_webhook_failures) > 0
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: The webhook's receiver takes no page. `paipu status` shows the error.

import { DataqueryBuilder, PromQueryFormat } from '@grafana/grafana-foundation-sdk/prometheus';

// As in provisioning/datasources.
const PROMETHEUS = { type: 'prometheus', uid: 'onduty-prometheus' };
export const POSTGRES = { type: 'grafana-postgresql-datasource', uid: 'onduty-postgres' };

/** A query is a function of how its panel shows it: as a `value`, a `table` or a `series`. */
export function promql(expression, legend = '__auto') {
  return (shape) => {
    const query = new DataqueryBuilder()
      .datasource(PROMETHEUS)
      .expr(dedent(expression))
      .legendFormat(legend)
      .format(shape === 'table' ? PromQueryFormat.Table : PromQueryFormat.TimeSeries);
    return (shape === 'series' ? query.range() : query.instant()).build();
  };
}

/** The SDK has no builder for Postgres. */
export function sql(text) {
  return (shape) => ({
    datasource: POSTGRES,
    editorMode: 'code',
    rawQuery: true,
    rawSql: dedent(text),
    format: shape === 'series' ? 'time_series' : 'table',
  });
}

/** A dashboard's variable as an SQL literal. By default Grafana does not quote a single value. */
export const literal = (variable) => `\${${variable}:sqlstring}`;

/** A counter's events a minute, over all replicas. */
export function perMinute(counter, ...labels) {
  const legend = labels.map((label) => `{{${label}}}`).join(' ');
  return promql(`60 * sum by (${labels.join(', ')}) (rate(${counter}[$__rate_interval]))`, legend);
}

/** Each attempt at a task that is unfinished, or has changed since the time range began. */
export const ATTEMPTS = `
  attempts AS (
    SELECT *, task_id AS id, trace_id AS trace
    FROM onduty.dashboard_attempts
    WHERE task_updated_at >= $__timeFrom()
      OR task_status NOT IN ('completed', 'rolled_back', 'failed', 'cancelled')
  )`;

function dedent(text) {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const margin = Math.min(...lines.map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(margin)).join('\n');
}

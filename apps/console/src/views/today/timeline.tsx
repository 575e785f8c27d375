import { t } from '../../language.js';
import { Badge } from '../../parts/states.js';
import { Text, Why } from '../../parts/text.js';
import { dayOf, timeOf } from '../../time.js';
import type { Entry } from './entries.js';
import { ReminderActions } from './reminder-actions.js';

/** With `now`, it is one day, and a line marks the present. Without, each entry has its date. */
export function Timeline({ entries, now }: { entries: Entry[]; now?: number }) {
  const stops = (some: Entry[]) =>
    some.map((entry) => <TimelineItem key={entry.key} entry={entry} isDated={now === undefined} />);
  if (now === undefined) return <ol className="thread card">{stops(entries)}</ol>;

  return (
    <ol className="thread card">
      {stops(entries.filter(({ at }) => at <= now))}
      <li className="now">
        <time>{timeOf(now)}</time>
        <div>{t.today.now()}</div>
      </li>
      {stops(entries.filter(({ at }) => at > now))}
    </ol>
  );
}

function TimelineItem({ entry, isDated }: { entry: Entry; isDated: boolean }) {
  const { at, title, details, status, whyId, href, controls, needsReader } = entry;
  return (
    <li className={status?.[0] ?? 'ahead'}>
      <time dateTime={new Date(at).toISOString()}>
        {isDated && <span>{dayOf(at)}</span>}
        {timeOf(at)}
      </time>
      <div>
        <div className="heading">
          <h3>{href ? <a href={href}>{title}</a> : <Text>{title}</Text>}</h3>
          {status && <Badge status={status} />}
        </div>
        <p className="meta">
          {details.map((detail) => (
            <span key={detail}>{detail}</span>
          ))}
          {whyId && <Why id={whyId} />}
        </p>
        {controls && !needsReader && <ReminderActions {...controls} />}
      </div>
    </li>
  );
}

import { useState } from 'react';
import { call } from '../../api/client.js';
import { useList, useViewer } from '../../api/hooks.js';
import { language, t } from '../../language.js';
import { Icon } from '../../parts/icon.js';
import { Page } from '../../parts/page.js';
import { Loaded } from '../../parts/states.js';
import { Message, Quote, Value, Verbatim, type Namer } from '../../parts/text.js';
import { dayOf, inFull, secondOf, startOfDay } from '../../time.js';
import { actorOf, useAddressee } from '../addressee.js';
import { Refusals } from '../asked.js';
import { isOnDelivery, Undelivered } from '../incidents.js';
import { tell } from './tell.js';
import type { Step, Telling } from './telling.js';

export function Story({ id }: { id: string }) {
  const read = useList(['why', id, language.get()], (access, page) =>
    call(access, 'GET /why/{id}', { params: { id }, query: { ...page, language: language.get() } }),
  );
  return (
    <Page
      title={t.common.why()}
      lede={t.why.lede()}
      above={
        history.length > 1 && (
          <button className="back" onClick={() => history.back()}>
            <Icon name="back" />
            {t.why.back()}
          </button>
        )
      }
    >
      {/* OpenAPI leaves an event's data open. The log's own catalogue says what it is. */}
      <Loaded read={read}>{(events) => <Steps events={events as Step[]} />}</Loaded>
    </Page>
  );
}

/** What people who are no members called themselves. */
function claimedNames(events: Step[]): Map<string, string | undefined> {
  return new Map(
    events.flatMap(({ type, origin, data }) =>
      type === 'message.received' && 'person' in origin ? [[origin.person, data.sender.name]] : [],
    ),
  );
}

function Steps({ events }: { events: Step[] }) {
  const { name } = useViewer();
  const addressee = useAddressee();
  const claimed = claimedNames(events);
  const nameOf: Namer = (person) =>
    person ? addressee(person, { name: claimed.get(person) }) : t.common.theAdministrator();
  const [isWhole, setWhole] = useState(false);
  const steps = events.map((event) => ({
    event,
    telling: tell(event, { name, nameOf, addressee, events }),
  }));
  const told = steps.filter(({ telling }) => telling);
  const shown = isWhole || told.length === 0 ? steps : told;

  return (
    <>
      <ol className="thread card story">
        {shown.map(({ event, telling }, index) => (
          <li key={event.id} className={telling?.tone ?? 'plain'}>
            <time dateTime={event.at} title={inFull(event.at)}>
              {startOfDay(event.at) !== startOfDay(shown[index - 1]?.event.at ?? 0) && (
                <span>{dayOf(event.at)}</span>
              )}
              {secondOf(event.at) !== secondOf(shown[index - 1]?.event.at ?? 0) &&
                secondOf(event.at)}
            </time>
            <div>
              {telling && <Told telling={telling} />}
              {event.refused && (
                <Refusals actor={actorOf(event.origin, nameOf)} refused={event.refused} />
              )}
              {event.type === 'incident.opened' && isOnDelivery(event.data) && (
                <Undelivered incidentId={event.id} />
              )}
              {(isWhole || !telling) && (
                <details className="record">
                  <summary>{event.type}</summary>
                  <Value value={{ id: event.id, traceId: event.traceId, ...event.data }} />
                </details>
              )}
            </div>
          </li>
        ))}
      </ol>
      <label className="tick">
        <input
          type="checkbox"
          checked={isWhole}
          onChange={({ target }) => setWhole(target.checked)}
        />
        {t.why.showAll({ count: events.length })}
      </label>
    </>
  );
}

function Told({ telling }: { telling: Telling }) {
  const { sentence, quote, message, given = {}, aside, exhibits = [] } = telling;
  return (
    <>
      <p>{sentence}</p>
      {quote && <Quote>{quote}</Quote>}
      {message && (
        <blockquote>
          <Message>{message}</Message>
        </blockquote>
      )}
      {Object.keys(given).length > 0 && <Value value={given} />}
      {aside && <p className="meta">{aside}</p>}
      {exhibits.map(({ name, text }) => (
        <details key={name}>
          <summary>{name}</summary>
          <Verbatim>{text}</Verbatim>
        </details>
      ))}
    </>
  );
}

import { useState } from 'react';
import { call } from '../api/client.js';
import { useRead, useViewer } from '../api/hooks.js';
import type { Incident } from '../api/routes.js';
import { listed, t } from '../language.js';
import { Actions } from '../parts/actions.js';
import { Page, Rows } from '../parts/page.js';
import { Badge, Empty, Loaded, statusLookup } from '../parts/states.js';
import { When, Why } from '../parts/text.js';
import { hrefOf } from '../route.js';
import { MessageRow } from './outbox.js';

const statusOf = statusLookup(() => t.incidents.statuses, {
  open: 'bad',
  acknowledged: 'warn',
  closed: 'plain',
});

const OF_A_TASK = ['silent', 'repeating', 'drifting'];

export const isOnDelivery = ({ cause }: Pick<Incident, 'cause'>) =>
  cause === 'dead_letter' || cause === 'undeliverable';
const isOver = ({ status }: Incident) => status === 'closed';

export function headlineOf({ cause, subject }: Pick<Incident, 'cause' | 'subject'>): string {
  const named = isOnDelivery({ cause }) ? t.channels.name({ channel: subject }) : subject;
  return t.incidents.headline({ cause, subject: named });
}

export function Incidents() {
  const row = (incident: Incident) => <IncidentRow incident={incident} />;
  return (
    <Page title={t.views.incidents()} lede={t.incidents.lede()}>
      <Loaded read={useRead('GET /console/incidents')}>
        {(incidents) => (
          <>
            {incidents.every(isOver) && (
              <Empty icon="approvals" title={t.incidents.empty()}>
                {t.incidents.emptyHint()}
              </Empty>
            )}
            <Rows title={t.incidents.now()} items={incidents.filter((one) => !isOver(one))}>
              {row}
            </Rows>
            <Rows title={t.incidents.earlier()} items={incidents.filter(isOver).reverse()}>
              {row}
            </Rows>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function IncidentRow({ incident }: { incident: Incident }) {
  const { id, status, cause, subject, summary, remedies, openedAt } = incident;
  const { employee } = useViewer();
  const tried = listed(remedies.map((remedy) => t.incidents.remedies[remedy]()));
  return (
    <>
      <div className="heading">
        <h3>{headlineOf(incident)}</h3>
        <Badge status={statusOf(status)} />
      </div>
      <p className="quiet" lang="en">
        {summary}
      </p>
      {tried && <p>{t.common.watchdogTried({ remedies: tried })}</p>}
      {isOnDelivery(incident) && <ItsMessages incident={incident} />}
      <p className="meta">
        <When at={openedAt} />
        {OF_A_TASK.includes(cause) && (
          <a href={hrefOf(employee, 'tasks', subject)}>{t.incidents.theTask()}</a>
        )}
        {cause === 'missed' && (
          <a href={hrefOf(employee, 'routines', subject)}>{t.incidents.theRoutine()}</a>
        )}
        {isOnDelivery(incident) && (
          <a href={hrefOf(employee, 'outbox')}>{t.incidents.theOutbox()}</a>
        )}
        {incident.employee ? <Why id={id} /> : <span>{t.incidents.theWholeInstallation()}</span>}
      </p>
      <Actions
        choices={[
          status === 'open' && {
            label: t.incidents.acknowledge(),
            ask: {
              question: t.incidents.acknowledgeQuestion(),
            },
            run: (access) =>
              call(access, 'POST /console/incidents/{id}/acknowledge', { params: { id } }),
          },
        ]}
      />
    </>
  );
}

/** Those of an incident that is over are read only when they are asked for. */
function ItsMessages({ incident }: { incident: Incident }) {
  const [isOpened, setOpened] = useState(!isOver(incident));
  return (
    <details open={isOpened} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
      <summary>{t.incidents.itsMessages()}</summary>
      {isOpened && <Undelivered incidentId={incident.id} />}
    </details>
  );
}

export function Undelivered({ incidentId: id }: { incidentId: string }) {
  return (
    <Loaded read={useRead('GET /console/incidents/{id}/messages', { params: { id } })}>
      {(messages) =>
        messages.length === 0 ? (
          <p className="quiet">{t.incidents.noMessages()}</p>
        ) : (
          <ul className="rows">
            {messages.map((message) => (
              <li key={message.id}>
                <MessageRow message={message} heading="strong" />
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

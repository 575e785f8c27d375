import { call } from '../api/client.js';
import { useRead, useViewer } from '../api/hooks.js';
import type { Incident } from '../api/routes.js';
import { listed, t } from '../language.js';
import { Actions } from '../parts/actions.js';
import { Page, Rows } from '../parts/page.js';
import { Badge, Empty, Loaded, statusLookup } from '../parts/states.js';
import { When, Why } from '../parts/text.js';
import { hrefOf } from '../route.js';

const statusOf = statusLookup(() => t.incidents.statuses, {
  open: 'bad',
  acknowledged: 'warn',
  closed: 'plain',
});

const OF_A_TASK = ['silent', 'repeating', 'drifting'];

const isOver = ({ status }: Incident) => status === 'closed';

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
        <h3>{t.incidents.headline({ cause, subject })}</h3>
        <Badge status={statusOf(status)} />
      </div>
      <p className="quiet" lang="en">
        {summary}
      </p>
      {tried && <p>{t.common.watchdogTried({ remedies: tried })}</p>}
      <p className="meta">
        <When at={openedAt} />
        {OF_A_TASK.includes(cause) && (
          <a href={hrefOf(employee, 'tasks', subject)}>{t.incidents.theTask()}</a>
        )}
        {cause === 'dead_letter' && (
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

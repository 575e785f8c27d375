import { call } from '../api/client.js';
import { useRead, useViewer } from '../api/hooks.js';
import type { ConsoleMessage } from '../api/routes.js';
import { t } from '../language.js';
import { Actions, type Choice } from '../parts/actions.js';
import { Page, Rows } from '../parts/page.js';
import { Badge, Empty, Loaded, statusLookup } from '../parts/states.js';
import { Message, When, Why } from '../parts/text.js';
import { momentOf } from '../time.js';
import { useAddressee } from './addressee.js';

const statusOf = statusLookup(() => t.outbox.statuses, {
  queued: 'busy',
  held: 'plain',
  sending: 'busy',
  retrying: 'warn',
  unknown: 'warn',
  sent: 'good',
  dead: 'bad',
  in_doubt: 'warn',
  withdrawn: 'plain',
  resent: 'plain',
  dismissed: 'plain',
});

const isGivenUp = ({ status }: ConsoleMessage) => ['dead', 'in_doubt'].includes(status);
const isWaiting = ({ status }: ConsoleMessage) => ['held', 'retrying', 'unknown'].includes(status);
const isStuck = (message: ConsoleMessage) => isGivenUp(message) || isWaiting(message);

export function Outbox() {
  const { name } = useViewer();
  const row = (message: ConsoleMessage) => <MessageRow message={message} />;
  return (
    <Page title={t.views.outbox()} lede={t.outbox.lede()}>
      <Loaded read={useRead('GET /console/outbox')}>
        {(messages) => (
          <>
            {!messages.some(isStuck) && (
              <Empty icon="outbox" title={t.outbox.empty()}>
                {t.outbox.emptyHint({ name })}
              </Empty>
            )}
            <Rows title={t.outbox.toDecide()} items={messages.filter(isGivenUp)}>
              {row}
            </Rows>
            <Rows title={t.outbox.waiting()} items={messages.filter(isWaiting)}>
              {row}
            </Rows>
            <Rows title={t.outbox.lately()} items={messages.filter((one) => !isStuck(one))}>
              {row}
            </Rows>
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function MessageRow({
  message,
  heading: Heading = 'h3',
}: {
  message: ConsoleMessage;
  heading?: 'h3' | 'strong';
}) {
  const { id, status, text, recipientId, channel, reason, until, attempts, updatedAt } = message;
  const place = { channel, conversation: message.conversation, group: message.isGroup };
  const recipient = useAddressee()(recipientId, { place });
  // A pause has no end that could be named.
  const next = until && reason !== 'paused' && momentOf(until);
  return (
    <>
      <div className="heading">
        <Heading>{t.outbox.to({ recipient })}</Heading>
        <Badge status={statusOf(status)} />
      </div>
      <blockquote>
        <Message>{text}</Message>
      </blockquote>
      <p className="meta">
        <span>{t.channels.name({ channel })}</span>
        {reason && <span>{t.outbox.reason({ reason })}</span>}
        {attempts > 1 && <span>{t.outbox.tries({ attempts })}</span>}
        {next ? <span>{t.outbox.goes({ next })}</span> : <When at={updatedAt} />}
        <Why id={id} />
      </p>
      {isStuck(message) && <Actions choices={choicesFor(message)} />}
    </>
  );
}

function choicesFor({ id, status }: ConsoleMessage): Choice[] {
  const params = { id };
  const twice = t.outbox.resendQuestion();
  return [
    {
      label: status === 'held' ? t.outbox.sendNow() : t.outbox.resend(),
      ask: ['unknown', 'in_doubt'].includes(status) ? { question: twice } : undefined,
      run: (access) => call(access, 'POST /outbox/{id}/resend', { params }),
    },
    {
      label: t.outbox.dismiss(),
      look: 'danger',
      ask: { question: t.outbox.dismissQuestion() },
      run: (access) => call(access, 'POST /outbox/{id}/dismiss', { params }),
    },
  ];
}

import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Problem } from '../api/client.js';
import { t } from '../language.js';
import { Icon, type IconName } from './icon.js';

export type Tone = 'plain' | 'good' | 'busy' | 'warn' | 'bad';
export type Status = readonly [tone: Tone, label: string];

/** Gives each status its tone and its label. The labels are read late, since the language changes. */
export function statusLookup<Name extends string>(
  labels: () => Record<Name, () => string>,
  tones: Record<NoInfer<Name>, Tone>,
): (name: Name) => Status {
  return (name) => [tones[name], labels()[name]()];
}

export function Badge({ status: [tone, label] }: { status: Status }) {
  return <span className={`badge ${tone}`}>{label}</span>;
}

export function Note({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <div className={`note ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?: () => void }) {
  const status = error instanceof Problem ? error.status : 'none';
  return (
    <Note tone="bad">
      <div>
        <strong>{t.common.failure({ status })}</strong>
        {error instanceof Error && error.message && <p lang="en">{error.message}</p>}
      </div>
      {retry && <button onClick={retry}>{t.common.tryAgain()}</button>}
    </Note>
  );
}

export function Loading() {
  return <div className="loading" role="status" aria-label={t.common.loading()} />;
}

interface LoadedProps<Data> {
  read: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** What was read last stays on the screen, under the reason why it may be out of date. */
export function Loaded<Data>({ read, children }: LoadedProps<Data>) {
  return (
    <>
      {read.error && <Failure error={read.error} retry={() => void read.refetch()} />}
      {read.isPending && <Loading />}
      {read.data !== undefined && children(read.data)}
    </>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon, title, children, action }: EmptyProps) {
  return (
    <div className="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  );
}

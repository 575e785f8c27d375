import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { hasStatus, Problem } from '../api/client.js';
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

/** One sentence, in the page's language. */
export function reasonFor(error: unknown): string {
  if (!(error instanceof Problem)) return t.common.failure({ status: 'none' });
  return error.wording ?? t.common.failure({ status: error.status });
}

/** What the API says of a field that it cannot use is for programmers. */
function detailOf(error: unknown): string | undefined {
  if (hasStatus(error, 400, 413, 422) || (error instanceof Problem && error.wording))
    return undefined;
  return error instanceof Error ? error.message : undefined;
}

export function Failure({ error, retry }: { error: unknown; retry?: () => void }) {
  const detail = detailOf(error);
  return (
    <Note tone="bad">
      <div>
        <strong>{reasonFor(error)}</strong>
        {detail && <p lang="en">{detail}</p>}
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

import { changeAsWritten } from '@onduty/kernel/as-written';
import type { ReactNode } from 'react';
import type { PolicyVersion } from '../../api/routes.js';
import { t } from '../../language.js';
import { Value } from '../../parts/text.js';

export type Change = PolicyVersion['changes'][number];

export const isSameChange = (one: Change, other: Change) =>
  one.path === other.path && one.to === other.to;

interface ChangesProps<One> {
  changes: One[];
  /** What to call the two sides, if they are not a before and an after. */
  sides?: { from: string; to: string };
  noteOn?: (change: One) => ReactNode;
}

export function Changes<One extends Change>({ changes, sides, noteOn }: ChangesProps<One>) {
  return (
    <ul className="changes">
      {changes.map((change) => {
        const { path, from, to } = changeAsWritten(change);
        const names = sides ?? {
          from: to === undefined ? t.approvals.removed() : t.approvals.from(),
          to: from === undefined ? t.approvals.added() : t.approvals.to(),
        };
        const side = (name: string, tone: string, json = '[]') => (
          <div className={`side ${tone}`}>
            <span>{name}</span>
            <Value value={JSON.parse(json) as unknown} />
          </div>
        );
        return (
          <li key={change.path}>
            <code>{path.replaceAll('.', ' › ')}</code>
            {(sides ?? from) && side(names.from, sides ? 'plain' : 'bad', from)}
            {(sides ?? to) && side(names.to, sides ? 'warn' : 'good', to)}
            {noteOn?.(change)}
          </li>
        );
      })}
    </ul>
  );
}

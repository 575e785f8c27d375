import { useRead } from '../../api/hooks.js';
import { language, t } from '../../language.js';
import { Rows } from '../../parts/page.js';
import { Loaded } from '../../parts/states.js';
import { useNames, When, Why } from '../../parts/text.js';
import { actorOf } from '../addressee.js';
import { Refusals } from '../asked.js';

export function RefusedLately() {
  const nameOf = useNames();
  return (
    <Loaded read={useRead('GET /console/refusals', { query: { language: language.get() } })}>
      {(refusals) => (
        <Rows title={t.approvals.refused()} items={refusals}>
          {({ id, at, origin, refused }) => (
            <>
              <Refusals actor={actorOf(origin, nameOf)} refused={refused} />
              <p className="meta">
                <When at={at} />
                <Why id={id} />
              </p>
            </>
          )}
        </Rows>
      )}
    </Loaded>
  );
}

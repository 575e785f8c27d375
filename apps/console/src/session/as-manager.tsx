import { useViewer } from '../api/hooks.js';
import { t } from '../language.js';
import { Actions } from '../parts/actions.js';
import { Note } from '../parts/states.js';
import { useNames } from '../parts/text.js';
import { becomeManager } from './session.js';

/** Offered to the administrator wherever a person is needed. */
export function AsManager() {
  const manager = useNames()(useViewer().manager);
  return (
    <Note>
      <p>{t.session.adminIsNoPerson()}</p>
      <Actions
        choices={[
          {
            label: t.session.continueAs({ manager }),
            run: ({ token }) => becomeManager(token),
          },
        ]}
      />
    </Note>
  );
}

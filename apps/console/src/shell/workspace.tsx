import { useEffect, useRef } from 'react';
import { useViewer } from '../api/hooks.js';
import type { ConsoleLine } from '../api/routes.js';
import { t } from '../language.js';
import { useLive, usePresence } from '../live/use-live.js';
import { Page } from '../parts/page.js';
import { Empty, Note } from '../parts/states.js';
import { place, type HashRoute } from '../route.js';
import { Told } from '../session/told.js';
import { useStore } from '../store.js';
import { Approvals } from '../views/approvals/approvals.js';
import { Chat } from '../views/chat/chat.js';
import { Incidents } from '../views/incidents.js';
import { Memories } from '../views/memories.js';
import { Outbox } from '../views/outbox.js';
import { Policy } from '../views/policy/policy.js';
import { RoutinePage } from '../views/routines/routine.js';
import { Routines } from '../views/routines/routines.js';
import { Skills } from '../views/skills.js';
import { Search } from '../views/search.js';
import { Spending } from '../views/spending/spending.js';
import { TaskPage } from '../views/tasks/task.js';
import { Tasks } from '../views/tasks/tasks.js';
import { Today } from '../views/today/today.js';
import { Story } from '../views/why/story.js';
import { Arrivals } from './arrivals.js';
import { Menu, EmployeeSwitcher, OVERSIGHT, Tabs, type EmployeeOption } from './menu.js';
import { Brand } from '../parts/preferences.js';

export function Workspace({ staff }: { staff: EmployeeOption[] }) {
  const viewer = useViewer();
  const { person, mayAct, standing } = viewer;
  const here = useStore(place);
  const { connection, lines, edits, isTyping } = useLive(viewer);
  usePresence(viewer, connection === 'open' && person !== null && mayAct);

  const main = useRef<HTMLElement>(null);
  const shown = useRef(here);
  useEffect(() => {
    if (shown.current === here) return;
    shown.current = here;
    main.current?.scrollTo(0, 0);
    // A view that has taken the focus keeps it.
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [here]);

  return (
    <div className="workspace">
      <header className="rail">
        <button className="skip" onClick={() => main.current?.focus()}>
          {t.shell.skip()}
        </button>
        <Brand />
        <EmployeeSwitcher staff={staff} />
        {here.view !== 'more' && <Menu />}
      </header>
      <main ref={main} tabIndex={-1}>
        <Told />
        {connection === 'broken' && <Note tone="warn">{t.shell.reconnecting()}</Note>}
        {standing !== 'working' && <Note tone="warn">{t.shell.offDuty[standing]()}</Note>}
        <View
          key={`${here.view}/${here.id}`}
          place={here}
          lines={lines}
          edits={edits}
          isTyping={isTyping}
        />
      </main>
      <Arrivals lines={lines} />
      <Tabs />
    </div>
  );
}

interface ViewProps {
  place: HashRoute;
  lines: ConsoleLine[];
  edits: Record<string, string>;
  isTyping: boolean;
}

function View({ place: { view, id }, lines, edits, isTyping }: ViewProps) {
  const { oversees } = useViewer();
  if (!oversees && ['why', ...OVERSIGHT].includes(view)) {
    return (
      <Page title={t.shell.forTheManager()}>
        <Empty icon="policy" title={t.shell.forbidden()}>
          {t.shell.forbiddenHint()}
        </Empty>
      </Page>
    );
  }

  switch (view) {
    case 'chat':
      return <Chat live={lines} edits={edits} isTyping={isTyping} />;
    case 'approvals':
      return <Approvals />;
    case 'tasks':
      return id ? <TaskPage id={id} /> : <Tasks />;
    case 'routines':
      return id ? <RoutinePage name={id} /> : <Routines />;
    case 'memories':
      return <Memories />;
    case 'skills':
      return <Skills />;
    case 'search':
      return <Search key={id} words={id} />;
    case 'outbox':
      return <Outbox />;
    case 'incidents':
      return <Incidents />;
    case 'policy':
      return <Policy />;
    case 'spending':
      return <Spending />;
    case 'why':
      return <Story id={id} />;
    case 'more':
      return (
        <Page title={t.views.more()}>
          <Menu />
        </Page>
      );
    default:
      return <Today />;
  }
}

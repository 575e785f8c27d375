import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, type ReactNode } from 'react';
import { call, hasStatus } from '../api/client.js';
import { ViewerContext } from '../api/hooks.js';
import { language, locale, t } from '../language.js';
import { Failure, Loading, Note } from '../parts/states.js';
import { hrefOf, place } from '../route.js';
import { forgetOthers } from '../session/kept.js';
import { dropSession, notice, session, signOut, type Session } from '../session/session.js';
import { SignIn } from '../session/sign-in.js';
import { Told } from '../session/told.js';
import { useStore } from '../store.js';
import type { EmployeeOption } from './menu.js';
import { Brand, theme } from '../parts/preferences.js';
import { Workspace } from './workspace.js';

export function App() {
  const current = useStore(session);
  const told = useStore(notice);
  const chosenLanguage = useStore(language);
  const chosenTheme = useStore(theme);
  useEffect(() => {
    document.documentElement.lang = locale();
    document.documentElement.dataset.theme = chosenTheme;
  }, [chosenLanguage, chosenTheme]);

  if (!current || told?.kind === 'checking-link') return <SignIn />;
  return <SignedIn key={JSON.stringify(current)} session={current} />;
}

function useSignOutOn(error: unknown): void {
  useEffect(() => {
    if (hasStatus(error, 401)) dropSession();
  }, [error]);
}

function SignedIn({ session }: { session: Session }) {
  const { employee } = useStore(place);
  const read = useQuery({
    queryKey: ['staff'],
    async queryFn() {
      if (session.kind === 'manager') return session.passes;
      const { employees } = await call(session, 'GET /v1/console/staff');
      return employees.map((one) => ({ ...one, token: session.token }));
    },
  });
  useSignOutOn(read.error);

  const staff = read.data;
  if (!staff) {
    return <Fallback>{read.error ? <Failure error={read.error} /> : <Loading />}</Fallback>;
  }
  const chosen = employee ? staff.find((one) => one.employee === employee) : staff[0];
  if (chosen) return <EmployeeScreen key={chosen.employee} {...chosen} staff={staff} />;
  return (
    <Fallback>
      <Note>{employee ? t.shell.notOpened({ employee }) : t.shell.noEmployee()}</Note>
    </Fallback>
  );
}

function EmployeeScreen({
  employee,
  token,
  staff,
}: {
  employee: string;
  token: string;
  staff: EmployeeOption[];
}) {
  const access = useMemo(() => ({ employee, token }), [employee, token]);
  const { data: desk, error } = useQuery({
    queryKey: [employee, 'desk'],
    queryFn: () => call(access, 'GET /console/desk'),
  });
  useSignOutOn(error);
  const person = desk?.person;
  useEffect(() => {
    // The administrator's tab can be open beside somebody else's.
    if (person) forgetOthers({ employee, person }, staff);
  }, [employee, person, staff]);

  if (!desk) return <Fallback>{error ? <Failure error={error} /> : <Loading />}</Fallback>;
  return (
    <ViewerContext value={{ ...desk, access }}>
      <Workspace staff={staff} />
    </ViewerContext>
  );
}

/** Where someone stands who is signed in, and has no employee to look at. */
function Fallback({ children }: { children: ReactNode }) {
  return (
    <main className="gate threshold">
      <h1>
        <Brand />
      </h1>
      <Told />
      {children}
      <div className="buttons">
        <a className="button" href={hrefOf()}>
          {t.shell.home()}
        </a>
        <button onClick={() => void signOut()}>{t.shell.signOut()}</button>
      </div>
    </main>
  );
}

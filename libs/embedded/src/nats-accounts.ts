import { subjectsOfPool } from '@onduty/work';

export const LOG_ACCOUNT = 'ONDUTY';
const WORK_ACCOUNT = 'WORK';
/** Unless an account imports this, the server answers its every call with "no JetStream here". */
const ACCOUNT_INFO = '$JS.API.INFO';

export interface Login {
  user: string;
  password: string;
}

export interface Logins {
  log: Login;
  work: Login;
  pools: Map<string, Login>;
}

/**
 * Permissions do not cover reply subjects, so a user can have an answer sent anywhere in its own
 * account. Each pool therefore has an account to itself, which imports its share of the work.
 */
export function accountsFor({ log, work, pools }: Logins) {
  const poolAccounts = [...pools].map(([pool, login]) => {
    const subjects = subjectsOfPool(pool);
    const account = {
      users: [{ ...login, permissions: { publish: subjects, subscribe: ['_INBOX.>'] } }],
      imports: [...subjects, ACCOUNT_INFO].map((subject) => ({
        service: { account: WORK_ACCOUNT, subject },
      })),
    };
    return [`POOL_${pool}`, account] as const;
  });
  return {
    [LOG_ACCOUNT]: { jetstream: 'enabled', users: [log] },
    [WORK_ACCOUNT]: {
      jetstream: 'enabled',
      users: [work],
      // A pull is answered by heartbeats as well as by its message.
      exports: [...subjectsOfPool('*'), ACCOUNT_INFO].map((service) => ({
        service,
        response_type: 'stream',
      })),
    },
    ...Object.fromEntries(poolAccounts),
  };
}

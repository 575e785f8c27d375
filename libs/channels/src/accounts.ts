import { SEND_TIMEOUT_MS, type Channel } from '@onduty/delivery';
import { entryOf, webUrl, type Address, type EmployeeConfig } from '@onduty/kernel';
import { Http } from '@onduty/net';
import type { Account } from './platform.js';
import { platformNamed, robotOf } from './platforms/index.js';

export interface AccountsOptions {
  /** Fills in `${NAME}` references, or throws without repeating a value. */
  expand: (text: string) => string;
  now: () => number;
}

/** A process's accounts on the platforms. Each keeps its tokens for as long as its settings stay. */
export class Accounts {
  private readonly http = new Http({ timeoutMs: SEND_TIMEOUT_MS });
  private readonly opened = new Map<string, { settings: string; account: Promise<Account> }>();

  constructor(private readonly options: AccountsOptions) {}

  /** Rejects, with a reason that may be stored, when it is not configured or lacks a variable. */
  async account(employee: string, config: EmployeeConfig, name: string): Promise<Account> {
    const platform = platformNamed(name);
    const configured = entryOf(config.accounts, name);
    if (!platform || !configured) throw new Error(`employee.yaml has no channels.${name}`);

    const key = `${employee} ${name}`;
    const settings = JSON.stringify(configured);
    const known = this.opened.get(key);
    if (known?.settings === settings) return known.account;

    const { expand, now } = this.options;
    const values = Object.entries(configured.settings).map(
      ([setting, text]) => [setting, expand(text).trim()] as const,
    );
    for (const [setting, value] of values) {
      if (platform.settings[setting]?.kind === 'url' && !webUrl(value)) {
        throw new Error(`channels.${name}.${setting} is not an http or https URL`);
      }
    }
    const context = { mode: configured.mode, http: this.http, now };
    const account = platform.account(Object.fromEntries(values), context);
    this.opened.set(key, { settings, account });
    return account;
  }

  /** As `account`, for any address on a platform or at a group's robot. */
  async channel(employee: string, config: EmployeeConfig, address: Address): Promise<Channel> {
    if (address.channel !== 'robot') return this.account(employee, config, address.channel);

    const robot = entryOf(config.robots, address.conversation);
    const kind = robotOf(robot?.platform ?? '');
    if (!robot || !kind)
      throw new Error(`employee.yaml has no channels.robots.${address.conversation}`);

    const { expand, now } = this.options;
    const url = webUrl(expand(robot.url));
    if (!url) {
      throw new Error(`channels.robots.${address.conversation}.url is not an http or https URL`);
    }
    return kind.open(
      { url, secret: robot.secret && expand(robot.secret).trim() },
      { http: this.http, now },
    );
  }
}

import type { InboundMessage } from '@onduty/conversations';
import type { Channel, Traits } from '@onduty/delivery';
import type { Address } from '@onduty/kernel';
import type { Http } from '@onduty/net';
import type { Hook, HookRequest, InboundListener } from './inbound.js';

/** One key under `channels.<platform>` in `employee.yaml`. */
export interface Setting {
  /** A `secret` must be a `${NAME}` reference. A `url` or an `id` may hold them. */
  kind: 'secret' | 'url' | 'id';
  /** What it is, and where an administrator finds it. */
  description: string;
  /** Absent, it is optional. With a mode, it is needed only to receive that way. */
  needed?: 'always' | Mode;
}

/** How messages come in: by a request to us, or over a connection that we open. */
export type Mode = 'webhook' | 'connection';

/**
 * A chat platform. To add one, give it a folder beside the others, and list it in
 * `platforms/index.ts`. Its adapter is loaded only by an installation that uses it.
 */
export interface ChatPlatform {
  /** The key under `channels`, and the last part of its webhook's path. */
  name: string;
  title: string;
  settings: Record<string, Setting>;
  /** A `mode` key chooses. Without one, it is the first of these, unless a setting is given that only another needs. */
  modes: Mode[];
  /** Anybody in the world can write to its bots. */
  open: boolean;
  traits: Traits;
  /** Given where a connection is also the only way out, and has limits of its own. */
  connectionTraits?: Traits;
  /** `settings` have their references filled in, and hold all that `mode` needs. */
  account(settings: Record<string, string>, context: AccountContext): Promise<Account>;
  /** Its groups' own robots, which take messages at a secret URL and hear nothing. */
  robot?: {
    traits: Traits;
    open(settings: RobotSettings, context: RobotContext): Promise<Channel>;
  };
}

export interface RobotSettings {
  url: URL;
  secret?: string;
}

export type RobotContext = Omit<AccountContext, 'mode'>;

export interface AccountContext {
  mode: Mode;
  /** Opens a new connection for each request, through the proxy if there is one. */
  http: Http;
  now: () => number;
}

/** One employee's app or bot on a platform. */
export interface Account extends Channel {
  /** Verifies and reads a request to the webhook. The platform is waiting. */
  receive(request: HookRequest): Promise<Hook>;
  /**
   * Holds one connection. Resolves on the signal, or when the platform asks for a new one; rejects,
   * with no secret in the reason, when it breaks or goes silent. The caller connects again.
   */
  connect?(listener: InboundListener): Promise<void>;
  /**
   * Adds what the message quotes or forwards, where the platform gave only an id. The platform is
   * waiting for its acknowledgement, so this is quick. It rejects if the words cannot be had.
   */
  fetchQuoted?(message: InboundMessage): Promise<InboundMessage>;
  typing?: Typing;
  /** From the platform's directory. Undefined if it has nothing, or may not be read. */
  profile?(userId: string): Promise<UserProfile | undefined>;
  /** The bytes of an attachment, by its `ref`. Rejects with a `DownloadFailed`. */
  download?(ref: string, options: DownloadOptions): Promise<Uint8Array>;
  /** Tries the credentials and scopes, and sends nothing. */
  check(): Promise<Finding[]>;
}

export interface DownloadOptions {
  /** A larger file is given up as soon as that is known. */
  maxBytes: number;
  signal: AbortSignal;
}

/** Its message is a sentence that a person may read, and so holds no URL, secret or response body. */
export class DownloadFailed extends Error {
  static tooLarge(maxBytes: number): DownloadFailed {
    return new DownloadFailed(`The file is over the limit of ${maxBytes / 1e6} MB.`);
  }
}

/** A sign that the employee is working on a message: "typing…", or a reaction to it. */
export interface Typing {
  /** Its calls count against a monthly quota, which replies need too. */
  isMetered?: boolean;
  /** Resolves even if the platform refuses. */
  show(address: Address, messageId: string): Promise<TypingShown>;
}

export interface TypingShown {
  /** For a sign that fades by itself: when to show it again. */
  renewInMs?: number;
  /** For one that stays. */
  hide?: () => Promise<unknown>;
}

export interface UserProfile {
  name?: string;
  timezone?: string;
  /** Their manager's id on the same platform. */
  managerId?: string;
}

export interface Finding {
  status: 'ok' | 'warning' | 'problem';
  what: string;
  /** What to do about it. */
  fix?: string;
}

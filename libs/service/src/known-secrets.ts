import { Inject, Injectable } from '@nestjs/common';
import { referencedSecrets, type Settings } from '@onduty/config';
import type { EmployeeConfig } from '@onduty/kernel';
import { ENV, SETTINGS } from './tokens.js';

/** The values that must never be stored, worked out once for each configuration. */
@Injectable()
export class KnownSecrets {
  private readonly known = new WeakMap<EmployeeConfig, string[]>();
  private readonly own: string[];

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(ENV) private readonly env: NodeJS.ProcessEnv,
  ) {
    this.own = settings.ONDUTY_ADMIN_TOKEN ? [settings.ONDUTY_ADMIN_TOKEN] : [];
  }

  of(config: EmployeeConfig): readonly string[] {
    const secrets = this.known.get(config) ?? [...referencedSecrets(config, this.env), ...this.own];
    this.known.set(config, secrets);
    return secrets;
  }
}

import { LANGUAGES } from '@onduty/i18n';
import { language, t } from '../language.js';
import mark from '../mark.svg';
import { MESSAGES } from '../messages/index.js';
import { createPreference } from '../store.js';
import { Icon } from './icon.js';

const THEMES = ['system', 'light', 'dark'] as const;

export const theme = createPreference('theme', THEMES, 'system');

export function Brand() {
  return (
    <span className="brand">
      <img src={mark} alt="" />
      Onduty
    </span>
  );
}

export function Preferences() {
  return (
    <div className="preferences">
      <div className="switch" role="group" aria-label={t.common.language()}>
        {LANGUAGES.map((code) => (
          <button
            key={code}
            lang={code}
            aria-pressed={language.get() === code}
            onClick={() => language.set(code)}
          >
            {MESSAGES[code].languageName()}
          </button>
        ))}
      </div>
      <div className="switch" role="group" aria-label={t.common.theme()}>
        {THEMES.map((name) => (
          <button
            key={name}
            title={t.common.themes[name]()}
            aria-label={t.common.themes[name]()}
            aria-pressed={theme.get() === name}
            onClick={() => theme.set(name)}
          >
            <Icon name={name} />
          </button>
        ))}
      </div>
    </div>
  );
}

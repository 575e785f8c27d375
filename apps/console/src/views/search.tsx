import { useId, useState } from 'react';
import { useRead, useViewer } from '../api/hooks.js';
import type { FoundMessage } from '../api/routes.js';
import { t } from '../language.js';
import { blankIn, excessIn, FieldHint } from '../parts/limits.js';
import { Page, Rows } from '../parts/page.js';
import { Empty, Loaded } from '../parts/states.js';
import { Text, When } from '../parts/text.js';
import { hrefOf } from '../route.js';

const RESULTS = 30;
const MAX_CHARACTERS = 500;

/** The words are in the address, so that going back shows the search before. */
export function Search({ words }: { words: string }) {
  const { employee, name } = useViewer();
  const [typed, setTyped] = useState(words);
  const [wasRefused, setWasRefused] = useState(false);
  const fault = wasRefused ? faultIn(typed) : excessIn(typed, MAX_CHARACTERS);
  const hintId = useId();
  return (
    <Page title={t.views.search()} lede={t.search.lede({ name })}>
      <form
        role="search"
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (faultIn(typed)) setWasRefused(true);
          else location.assign(hrefOf(employee, 'search', typed.trim()));
        }}
      >
        <input
          type="search"
          aria-label={t.search.field()}
          placeholder={t.search.field()}
          aria-describedby={hintId}
          aria-invalid={fault !== undefined}
          autoFocus={matchMedia('(pointer: fine)').matches}
          enterKeyHint="search"
          value={typed}
          onChange={({ target }) => {
            setWasRefused(false);
            setTyped(target.value);
          }}
        />
        <FieldHint id={hintId} fault={fault} text={typed} limit={MAX_CHARACTERS} />
      </form>
      {!faultIn(words) && <Results words={words} />}
    </Page>
  );
}

function faultIn(words: string): string | undefined {
  return blankIn(words) ?? excessIn(words, MAX_CHARACTERS);
}

function Results({ words }: { words: string }) {
  const read = useRead('GET /search', { query: { q: words, limit: RESULTS } });
  return (
    <Loaded read={read}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty icon="search" title={t.search.empty()}>
            {t.search.emptyHint()}
          </Empty>
        ) : (
          // A message's id is unique only in its conversation.
          <Rows
            title={t.search.results()}
            items={items.map((message, index) => ({ id: String(index), message }))}
          >
            {({ message }) => <Result message={message} />}
          </Rows>
        )
      }
    </Loaded>
  );
}

function Result({ message }: { message: FoundMessage }) {
  const { text, senderName, sentAt, forwarded, attachments } = message;
  return (
    <div>
      <Text>{text}</Text>
      <p className="meta">
        <span>{senderName}</span>
        {forwarded && <span>{t.search.forwarded()}</span>}
        <span>{placeOf(message)}</span>
        <When at={sentAt} />
        {attachments.map((file, index) => (
          <span key={index}>{file}</span>
        ))}
      </p>
    </div>
  );
}

/** Of any other group than a destination, Onduty keeps only the id, which means nothing to a reader. */
function placeOf({ group, destination, channel }: FoundMessage): string {
  if (!group) return t.search.direct();
  return destination ?? t.channels.group({ channel: t.channels.name({ channel }) });
}

import { useState } from 'react';
import { useRead, useViewer } from '../api/hooks.js';
import type { FoundMessage } from '../api/routes.js';
import { t } from '../language.js';
import { Page, Rows } from '../parts/page.js';
import { Empty, Loaded } from '../parts/states.js';
import { Text, When } from '../parts/text.js';
import { hrefOf } from '../route.js';

const RESULTS = 30;

/** The words are in the address, so that going back shows the search before. */
export function Search({ words }: { words: string }) {
  const { employee, name } = useViewer();
  const [typed, setTyped] = useState(words);
  return (
    <Page title={t.views.search()} lede={t.search.lede({ name })}>
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          location.assign(hrefOf(employee, 'search', typed.trim()));
        }}
      >
        <input
          type="search"
          aria-label={t.search.field()}
          placeholder={t.search.field()}
          maxLength={500}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </form>
      {words !== '' && <Results words={words} />}
    </Page>
  );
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
  const { text, senderName, group, conversation, sentAt, forwarded, attachments } = message;
  return (
    <div>
      <Text>{text}</Text>
      <p className="meta">
        <span>{senderName}</span>
        {forwarded && <span>{t.search.forwarded()}</span>}
        <span>{group ? conversation : t.search.direct()}</span>
        <When at={sentAt} />
        {attachments.map((file, index) => (
          <span key={index}>{file}</span>
        ))}
      </p>
    </div>
  );
}

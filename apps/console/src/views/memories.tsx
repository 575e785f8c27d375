import { useState } from 'react';
import { call } from '../api/client.js';
import { useList, useViewer } from '../api/hooks.js';
import type { Memory } from '../api/routes.js';
import { t } from '../language.js';
import { Actions } from '../parts/actions.js';
import { Page, Rows } from '../parts/page.js';
import { Empty, Loaded } from '../parts/states.js';
import { Text, useNames, When, Why } from '../parts/text.js';

/** Fewer are quicker to read than to search. */
const WORTH_SEARCHING = 8;

export function Memories() {
  const { name, person } = useViewer();
  const [search, setSearch] = useState('');
  const read = useList(['memories'], (access, query) => call(access, 'GET /memories', { query }));
  const matches = ({ text }: Memory) => text.toLowerCase().includes(search.trim().toLowerCase());

  return (
    <Page title={t.views.memories()} lede={t.memories.lede({ name })}>
      <Actions
        subject="memories"
        choices={[
          person !== null && {
            label: t.memories.addAPreference(),
            ask: {
              question: t.memories.addQuestion({ name }),
              field: 'required',
            },
            run: (access, text) => call(access, 'POST /memories', { body: { text } }),
          },
        ]}
      />
      <Loaded read={read}>
        {(memories) => (
          <>
            {(memories.length >= WORTH_SEARCHING || search !== '') && (
              <input
                type="search"
                aria-label={t.memories.search()}
                placeholder={t.memories.search()}
                value={search}
                onChange={({ target }) => setSearch(target.value)}
              />
            )}
            {!memories.some(matches) && (
              <Empty icon="memories" title={t.memories.empty()}>
                {t.memories.emptyHint()}
              </Empty>
            )}
            {Object.entries(t.memories.kinds).map(([kind, title]) => (
              <Rows
                key={kind}
                title={title()}
                items={memories.filter((one) => one.kind === kind && matches(one)).reverse()}
              >
                {(memory) => <MemoryRow memory={memory} />}
              </Rows>
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function MemoryRow({ memory }: { memory: Memory }) {
  const { id, text, person, createdAt } = memory;
  const params = { id };
  return (
    <div className="split">
      <div>
        <Text>{text}</Text>
        <p className="meta">
          <span>{useNames()(person)}</span>
          {memory.private && <span>{t.memories.private()}</span>}
          <When at={createdAt} />
          <Why id={id} />
        </p>
      </div>
      <Actions
        subject={id}
        choices={[
          {
            label: t.memories.correct(),
            look: 'subtle',
            ask: { question: t.memories.correctQuestion(), field: 'required', initial: text },
            run: (access, text) => call(access, 'PUT /memories/{id}', { params, body: { text } }),
          },
          {
            label: t.common.forget(),
            look: 'subtle',
            ask: {
              question: t.memories.forgetQuestion(),
            },
            run: (access) => call(access, 'DELETE /memories/{id}', { params }),
          },
        ]}
      />
    </div>
  );
}

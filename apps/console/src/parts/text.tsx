import { parseMarkdown, type Span } from '@onduty/text/markdown';
import { Fragment, type ReactNode } from 'react';
import { useViewer } from '../api/hooks.js';
import { figureOf, t } from '../language.js';
import { hrefOf } from '../route.js';
import { distanceTo, inFull, useNow } from '../time.js';
import { piecesOf, unmasked } from './pieces.js';

/** Somebody's words, as they wrote them. */
export function Text({ children }: { children: string }) {
  return (
    <span className="text" dir="auto">
      {piecesOf(children).map(({ text, isLink }, index) =>
        isLink ? (
          <a key={index} href={text} target="_blank" rel="noopener noreferrer">
            {text}
          </a>
        ) : (
          text
        ),
      )}
    </span>
  );
}

/** What the employee sends, with the part of Markdown that chats show. */
export function Message({ children }: { children: string }) {
  const blocks = parseMarkdown(children);
  return (
    <span className="text" dir="auto">
      {blocks.map((block, index) =>
        block.kind === 'code' ? (
          <code key={index} className="block">
            {unmasked(block.text)}
          </code>
        ) : (
          <Fragment key={index}>
            {blocks[index - 1]?.kind === 'line' && '\n'}
            {block.spans.map((span, place) => (
              <Styled key={place} span={span} />
            ))}
          </Fragment>
        ),
      )}
    </span>
  );
}

function Styled({ span }: { span: Span }) {
  switch (span.kind) {
    case 'text':
      return unmasked(span.text);
    case 'bold':
      return (
        <strong>
          <Text>{span.text}</Text>
        </strong>
      );
    case 'code':
      return <code>{unmasked(span.text)}</code>;
    case 'link':
      if (span.label === undefined) return <Text>{span.url}</Text>;
      // A label may come from outside, and must not hide where it leads.
      return (
        <a href={span.url} target="_blank" rel="noopener noreferrer">
          {unmasked(span.label)} ({new URL(span.url).host})
        </a>
      );
  }
}

export function Quote({ children }: { children: string }) {
  return (
    <blockquote>
      <Text>{children}</Text>
    </blockquote>
  );
}

export function Verbatim({ children }: { children: string }) {
  return <pre>{unmasked(children)}</pre>;
}

export function When({ at }: { at: string }) {
  return (
    <time dateTime={at} title={inFull(at)}>
      {distanceTo(at, useNow())}
    </time>
  );
}

/** The story shows everybody's business, so only those who oversee are offered it. */
export function Why({ id }: { id: string }) {
  const { employee, oversees } = useViewer();
  if (!oversees) return null;
  return (
    <a className="why" href={hrefOf(employee, 'why', id)}>
      {t.common.why()}
    </a>
  );
}

export type Namer = (person: string | null | undefined) => string;

export function useNames(): Namer {
  const { names } = useViewer();
  const known = new Map(Object.entries(names));
  return (person) => (person ? (known.get(person) ?? person) : t.common.theAdministrator());
}

export function Facts({ children }: { children: ReactNode }) {
  return <dl className="facts">{children}</dl>;
}

/** One with nothing to say is left out. */
export function Fact({ name, children }: { name: string; children: ReactNode }) {
  if (children === undefined || children === null || children === false) return null;
  return (
    <div>
      <dt>{name}</dt>
      <dd>{typeof children === 'string' ? <Text>{children}</Text> : children}</dd>
    </div>
  );
}

/** Data whose shape the console does not know, as lists and names rather than braces. */
export function Value({ value }: { value: unknown }) {
  if (Number.isSafeInteger(value)) return figureOf(Number(value));
  if (typeof value !== 'object' || value === null) {
    return <Text>{value === '' ? '""' : String(value)}</Text>;
  }
  const entries: [string, unknown][] = Object.entries(value);
  if (entries.length === 0) return <span className="quiet">{t.common.none()}</span>;
  if (Array.isArray(value)) {
    return (
      <ul className="values">
        {entries.map(([index, item]) => (
          <li key={index}>
            <Value value={item} />
          </li>
        ))}
      </ul>
    );
  }
  return (
    <dl className="tree">
      {entries.map(([name, item]) => (
        <Fact key={name} name={name}>
          <Value value={item} />
        </Fact>
      ))}
    </dl>
  );
}

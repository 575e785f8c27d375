import { useEffect, type ReactNode } from 'react';
import { useViewer } from '../api/hooks.js';
import { Icon } from './icon.js';

interface PageProps {
  title: string;
  lede?: ReactNode;
  above?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Page({ title, lede, above, className = '', children }: PageProps) {
  const { name } = useViewer();
  useEffect(() => {
    document.title = `${title} · ${name} · Onduty`;
    return () => void (document.title = 'Onduty');
  }, [title, name]);

  return (
    <div className={`page ${className}`}>
      <header>
        {above}
        <h1>{title}</h1>
        {lede && <p className="lede">{lede}</p>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface RowsProps<Item> {
  title: string;
  items: Item[];
  children: (item: Item) => ReactNode;
}

/** A titled list, which is left out while it is empty. */
export function Rows<Item extends { id: string }>({ title, items, children }: RowsProps<Item>) {
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="rows">
        {items.map((item) => (
          <li key={item.id}>{children(item)}</li>
        ))}
      </ul>
    </Section>
  );
}

export function BackLink({ href, children }: { href: string; children: string }) {
  return (
    <a className="back" href={href}>
      <Icon name="back" />
      {children}
    </a>
  );
}

import { figureOf, t } from '../language.js';

/** A counter is only noise until this much of the limit is used. */
const WORTH_COUNTING = 0.8;

/** As the API counts, for which an emoji is one character. */
function lengthOf(text: string): number {
  return Array.from(text.trim()).length;
}

/** A field never cuts what is put into it. It says this, and does not send it. */
export function excessIn(text: string, limit: number): string | undefined {
  const over = lengthOf(text) - limit;
  return over > 0 ? t.fields.tooLong({ over, figure: figureOf(over) }) : undefined;
}

export function blankIn(text: string): string | undefined {
  return text.trim() === '' ? t.fields.blank() : undefined;
}

interface FieldHintProps {
  /** What the field's `aria-describedby` names. */
  id: string;
  fault: string | undefined;
  text?: string;
  limit?: number;
}

/** Under a field: what is wrong with it, and how near it is to its limit. */
export function FieldHint({ id, fault, text = '', limit = Infinity }: FieldHintProps) {
  const length = lengthOf(text);
  const isCounted = length >= limit * WORTH_COUNTING;
  if (fault === undefined && !isCounted) return null;
  return (
    <p id={id} className={fault ? 'hint bad' : 'hint'}>
      {fault && <span role="alert">{fault}</span>}
      {isCounted && (
        <span className="counter">
          {figureOf(length)} / {figureOf(limit)}
        </span>
      )}
    </p>
  );
}

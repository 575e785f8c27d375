import { useId, useState } from 'react';
import { t } from '../language.js';
import { blankIn, excessIn, FieldHint } from './limits.js';

/** The API's limit for a comment, a reason or a memory. */
const USUAL_LIMIT = 1000;

/** A confirmation, or with `field` some words or a time ahead, or with `options` one of those. */
export interface Ask {
  question: string;
  field?: 'optional' | 'required' | 'time';
  options?: { label: string; value: string }[];
  initial?: string;
  limit?: number;
}

interface QuestionProps {
  ask: Ask;
  label: string;
  isDangerous: boolean;
  isHeld: boolean;
  words: string;
  onType: (words: string) => void;
  onAnswer: (words: string) => void;
  onCancel: () => void;
}

export function Question(props: QuestionProps) {
  const { ask, label, isDangerous, isHeld, words, onType, onAnswer, onCancel } = props;
  const { question, field, options, limit = USUAL_LIMIT } = ask;
  const hintId = useId();
  const [wasRefused, setWasRefused] = useState(false);
  const fault = wasRefused ? faultIn(words, ask) : excessIn(words, limit);
  const input = {
    autoFocus: true,
    required: field !== 'optional',
    'aria-invalid': fault !== undefined,
    'aria-describedby': hintId,
    value: words,
    onChange({ target }: { target: { value: string } }) {
      setWasRefused(false);
      onType(target.value);
    },
  };

  return (
    <form
      className="question stack"
      // The browser's own complaints are in its language, which may not be the page's.
      noValidate
      onKeyDown={({ key, nativeEvent }) =>
        key === 'Escape' && !nativeEvent.isComposing && onCancel()
      }
      onSubmit={(event) => {
        event.preventDefault();
        if (faultIn(words, ask)) setWasRefused(true);
        else onAnswer(words.trim());
      }}
    >
      {field ? (
        <label className="field">
          {question}
          {field === 'time' ? <input type="datetime-local" {...input} /> : <textarea {...input} />}
        </label>
      ) : (
        <p>{question}</p>
      )}
      <FieldHint id={hintId} fault={fault} text={words} limit={limit} />
      <div className="buttons">
        {options?.map((option, index) => (
          <button
            key={option.value}
            type="button"
            autoFocus={index === 0}
            onClick={() => onAnswer(option.value)}
          >
            {option.label}
          </button>
        )) ?? (
          <button
            className={isDangerous ? 'danger' : 'primary'}
            aria-disabled={isHeld}
            autoFocus={!field}
          >
            {label}
          </button>
        )}
        <button type="button" className="subtle" onClick={onCancel}>
          {t.common.neverMind()}
        </button>
      </div>
    </form>
  );
}

function faultIn(words: string, { field, limit = USUAL_LIMIT }: Ask): string | undefined {
  if (field === 'time') return Date.parse(words) > Date.now() ? undefined : t.fields.notAhead();
  return (field === 'required' ? blankIn(words) : undefined) ?? excessIn(words, limit);
}

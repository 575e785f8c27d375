import type { EventData, EventOf, LogEvent } from '@onduty/kernel';

// Most of a prompt is the same as in the turns before it. So a `model.called` holds the text that is
// new, and says where the employee's earlier calls hold the rest. No fold reads a prompt.

export type StoredPrompt = EventData<'model.called'>['prompt'];
type Part = StoredPrompt[number];
type Repeat = NonNullable<Part['repeats']>[number];

/** A line, or an item of a list in JSON, or the comma between two such items. */
const PIECES = /,(?=\{)|[^\n[}]+[\n[}]?|[\n[}]/g;
/** In characters. A shorter piece is found everywhere, so it can only continue a repeat. */
const SHORTEST_PIECE = 12;
/** A shorter repeat would take more room than its text. */
const SHORTEST_REPEAT = 64;
const REMEMBERED_CHARACTERS = 8_000_000;
/** Stands for a repeat whose call cannot be read. */
const LOST = '[lost]';

/** Where a piece is: in the stored `text` of one part of a call's prompt. */
interface Place {
  callId: string;
  part: number;
  text: string;
  start: number;
}

/** Some pieces in a row that are also in a row at `place`, or that are new. */
interface Run {
  place?: Place;
  length: number;
}

/** The pieces that recent calls hold. It is only a cache: one that is not found is stored again. */
export class PromptIndex {
  /** The one whose last call is the oldest comes first. */
  private readonly employees = new Map<string, { places: Map<string, Place>; size: number }>();
  private size = 0;

  constructor(private readonly capacity = REMEMBERED_CHARACTERS) {}

  /** Only for an event that is in the log, since others will refer to it. */
  remember(event: LogEvent): void {
    if (event.type !== 'model.called') return;
    const own = this.employees.get(event.employee) ?? { places: new Map<string, Place>(), size: 0 };
    this.employees.delete(event.employee);
    this.employees.set(event.employee, own);

    for (const [part, { text, repeats = [] }] of event.data.prompt.entries()) {
      let start = 0;
      for (const end of [...repeats.map(([at]) => at), text.length]) {
        for (const piece of piecesOf(text.slice(start, end))) {
          if (piece.length >= SHORTEST_PIECE)
            own.places.set(piece, { callId: event.id, part, text, start });
          start += piece.length;
        }
      }
      own.size += text.length;
      this.size += text.length;
    }

    for (const [employee, { size }] of this.employees) {
      if (this.size <= this.capacity) break;
      this.employees.delete(employee);
      this.size -= size;
    }
  }

  /** A call whose prompt is whole, as it is to be stored. */
  shorten(call: EventOf<'model.called'>): EventOf<'model.called'> {
    const places = this.employees.get(call.employee)?.places;
    if (!places) return call;
    const prompt = call.data.prompt.map((part) => shortened(part, places));
    return { ...call, data: { ...call.data, prompt } };
  }
}

function piecesOf(text: string): string[] {
  return text.match(PIECES) ?? [];
}

function shortened({ role, text: whole }: Part, places: Map<string, Place>): Part {
  const repeats: Repeat[] = [];
  let text = '';
  let offset = 0;
  for (const { place, length } of runsIn(whole, places)) {
    if (place && length >= SHORTEST_REPEAT)
      repeats.push([text.length, place.callId, place.part, place.start, length]);
    else text += whole.slice(offset, offset + length);
    offset += length;
  }
  return repeats.length > 0 ? { role, text, repeats } : { role, text };
}

function runsIn(text: string, places: Map<string, Place>): Run[] {
  const runs: Run[] = [];
  for (const piece of piecesOf(text)) {
    const last = runs.at(-1);
    if (last?.place?.text.startsWith(piece, last.place.start + last.length))
      last.length += piece.length;
    else runs.push({ place: places.get(piece), length: piece.length });
  }
  return runs;
}

/** The ids of the calls that hold the rest of a prompt. */
export function callsRepeatedIn(prompt: StoredPrompt): string[] {
  return prompt.flatMap(({ repeats = [] }) => repeats.map(([, callId]) => callId));
}

/** The prompt as the model saw it. `storedIn` gives another call's, as that is stored. */
export function wholePrompt(
  prompt: StoredPrompt,
  storedIn: (callId: string) => StoredPrompt | undefined,
): StoredPrompt {
  return prompt.map(({ role, text, repeats = [] }) => {
    let whole = '';
    let taken = 0;
    for (const [at, callId, part, start, length] of repeats) {
      const repeated = storedIn(callId)?.[part]?.text.slice(start, start + length);
      whole += text.slice(taken, at) + (repeated ?? LOST);
      taken = at;
    }
    return { role, text: whole + text.slice(taken) };
  });
}

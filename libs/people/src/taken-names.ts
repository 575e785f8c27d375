import type { EmployeeConfig } from '@onduty/kernel';

/** Cyrillic, Greek and other characters, and the Latin letters that they pass for. */
const LOOK_ALIKES = 'АВЕЅІЈКМНОРСТХУаеѕіјорсхуһԁӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧονI10';
const LATIN = 'abesijkmhopctxyaesijopcxyhdlabezhikmnoptyxovllo';

/** Under a colleague's name they would pass for that colleague, and get that one's reminders. */
export function isTaken({ people, name: employee }: EmployeeConfig, name: string): boolean {
  const folded = (text: string) => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');
  const readings = (text: string) => [
    folded(text).toLowerCase(),
    folded(text)
      .replace(/./gu, (letter) => LATIN[LOOK_ALIKES.indexOf(letter)] ?? letter)
      .toLowerCase(),
  ];
  const names = Object.entries(people).flatMap(([key, one]) =>
    [key, one.name ?? [], one.role ?? [], one.aliases].flat(),
  );
  return [employee, ...names].flatMap(readings).some((other) => readings(name).includes(other));
}

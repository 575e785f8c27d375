import { printable } from './terminal.js';

/** Words for the person who ran the command. Standard output is kept for logs and results. */
export type Say = (line: string) => void;

export const sayOnStderr: Say = (line) => console.error(printable(line));

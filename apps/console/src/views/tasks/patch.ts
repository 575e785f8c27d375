export interface PatchLine {
  kind: 'added' | 'removed' | 'hunk' | 'same';
  text: string;
}

export interface PatchedFile {
  name: string;
  isBinary: boolean;
  /** What git says of it besides its lines, such as a new mode. */
  notes: string[];
  lines: PatchLine[];
}

const KINDS = new Map<string, PatchLine['kind']>([
  ['+', 'added'],
  ['-', 'removed'],
  ['@', 'hunk'],
]);
const NOTE = /^(?:new file|deleted file|old mode|new mode|rename from) /;
const ESCAPE = /\\([0-7]{3}|["\\])/g;

/** The files of a patch that git wrote. Only "\n" ends a line, so no file's text passes for a header. */
export function filesIn(patch: string): PatchedFile[] {
  return `\n${patch}`
    .split('\ndiff --git ')
    .slice(1)
    .map((part) => {
      const [first = '', ...rest] = part.split('\n').filter((line) => line !== '');
      const start = rest.findIndex((line) => line.startsWith('@@'));
      const header = start === -1 ? rest : rest.slice(0, start);
      const renamed = header
        .find((line) => line.startsWith('rename to '))
        ?.slice('rename to '.length);
      return {
        // Unless it was renamed, the first line has its name twice.
        name:
          renamed === undefined
            ? unquoted(first.slice(0, first.length / 2)).slice('a/'.length)
            : unquoted(renamed),
        isBinary: header.includes('GIT binary patch'),
        notes: header.filter((line) => NOTE.test(line)),
        lines: rest
          .slice(header.length)
          .map((text) => ({ kind: KINDS.get(text.charAt(0)) ?? 'same', text })),
      };
    });
}

/** Git quotes a name that is not ASCII, with its bytes in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = name
    .slice(1, -1)
    .replace(ESCAPE, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : code,
    );
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

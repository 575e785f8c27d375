/** The limits of the Agent Skills format. */
export const MAX_NAME_CHARACTERS = 64;
export const MAX_DESCRIPTION_CHARACTERS = 1024;

/** As the format writes a name: lower-case letters and digits, with single hyphens between them. */
export function skillName(typed: string): string {
  const words = typed
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? '';
}

export function isSkillName(name: string): boolean {
  return name !== '' && name.length <= MAX_NAME_CHARACTERS && skillName(name) === name;
}

export type Command =
  | { kind: 'stop' }
  | { kind: 'resume' }
  | {
      kind: 'approval';
      answer: 'approved' | 'rejected' | 'returned';
      code?: string;
      comment?: string;
    }
  | { kind: 'list_approvals' }
  | { kind: 'list_memories' }
  | { kind: 'forget'; code: string }
  | { kind: 'correct'; code: string; text: string }
  | { kind: 'prefer'; text: string };

export function readCommand(
  text: string,
  employeeName: string,
): (Command & { language: 'en' | 'zh' }) | undefined {
  const said = text.replace(`@${employeeName}`, '').trim().toLowerCase();
  if (said === 'stop' || said === 'resume') return { kind: said, language: 'en' };
  const code = /^approve (\w{4})$/.exec(said)?.[1]?.toUpperCase();
  return code ? { kind: 'approval', answer: 'approved', code, language: 'en' } : undefined;
}

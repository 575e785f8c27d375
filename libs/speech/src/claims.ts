export function claimsWorkDone(text: string): boolean {
  return /\bI(?:'ve| have) (?:deployed|deleted|fixed|finished)|已经?(?:部署|删除|完成)/i.test(text);
}

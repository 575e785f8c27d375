export { ConfigError } from './config-error.js';
export { policyProblems } from './cross-checks.js';
export { type LoadedEmployee, loadEmployee, loadEmployees } from './load.js';
export {
  assignedSecrets,
  expandReferences,
  referencedSecrets,
  sourceSecrets,
} from './references.js';
export { CHANNEL_NAMES } from './schema/channels.js';
export { duration, timeout } from './schema/times.js';
export * from './settings.js';
export { readSkill, type ReadSkill } from './skills/read-skill.js';
export { SKILL_FILE, SKILLS_FOLDER } from './skills/tree.js';
export { watchEmployees } from './watch.js';
export { employeeJsonSchema } from './reference/json-schema.js';
export { referenceMarkdown } from './reference/markdown.js';

export { prepareSandbox } from './backends/choose.js';
export { type Confinement, SandboxError } from './confinement.js';
export { inFreshDirectory } from './directories.js';
export { announceInstallation } from './installations.js';
export { type Program, type Started, startProgram } from './start.js';

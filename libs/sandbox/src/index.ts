export { prepareSandbox } from './backends/choose.js';
export { type Confinement, SandboxError } from './confinement.js';
export { inFreshDirectory, scratchRoot } from './directories.js';
export { announceInstallation } from './installations.js';
export { isWithin } from './paths.js';
export { isConfining, type Program, type Started, startProgram } from './start.js';

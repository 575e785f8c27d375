import { remindersArrive, workResumes } from './arrival.js';
import { authority } from './authority.js';
import { conditions, digests, merges } from './colleagues.js';
import { decidedOnce, oneWriter, storedOnce } from './decisions.js';
import { skippedStaysAway, undoRestores } from './everyday.js';
import { idleness, isolation } from './independence.js';
import { liveness } from './liveness.js';
import { askedFor, seenOnlyByReaders } from './outside-text.js';
import { promises } from './promises.js';
import { retention } from './retention.js';
import { concludedOnce, replannedWithinLimits } from './reviews.js';
import { secrets } from './secrets.js';
import { attemptFirst, honestReceipts } from './sends.js';
import { nothingEarly, timersAdvance } from './timing.js';
import { onlyTruth } from './truth.js';
import { validated } from './validator.js';

/** Each yields what is wrong with a run. */
const CHECKS = {
  'one writer': oneWriter,
  'stored once': storedOnce,
  'decided once': decidedOnce,
  'the log is the truth': onlyTruth,
  validated,
  promises,
  digests,
  conditions,
  merges,
  'concluded once': concludedOnce,
  'replanned within limits': replannedWithinLimits,
  'reminders arrive': remindersArrive,
  'undo restores': undoRestores,
  'skipped stays away': skippedStaysAway,
  'attempt first': attemptFirst,
  'honest receipts': honestReceipts,
  'nothing early': nothingEarly,
  'timers advance': timersAdvance,
  authority,
  'asked for or confirmed': askedFor,
  'seen only by its readers': seenOnlyByReaders,
  idleness,
  secrets,
  isolation,
  liveness,
  'work resumes': workResumes,
  retention,
};

/** The first problem that each check finds. */
export async function check(run) {
  const violations = [];
  for (const [name, problemsIn] of Object.entries(CHECKS)) {
    try {
      const { value: problem } = await problemsIn(run).next();
      if (problem) violations.push({ check: name, problem });
    } catch (error) {
      violations.push({ check: name, problem: `it cannot make sense of the run: ${error.stack}` });
    }
  }
  return violations;
}

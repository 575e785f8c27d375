import './ports.js';
export { PEOPLE_ACTIONS, PEOPLE_REFUSALS } from './actions/index.js';
export { approversFor } from './approvers.js';
export { holderOf, limitedTo, maySee, type Caller, type TokenHolder } from './caller.js';
export { colleaguesOf } from './colleagues.js';
export { PEOPLE_EVENTS, SignInLink, TokenScope } from './events.js';
export { expirePeople, foldPeople, membershipsOf } from './fold.js';
export {
  identify,
  identitiesOf,
  isAmong,
  isSamePerson,
  isStranger,
  memberOf,
  nameOf,
  personOf,
  splitUser,
  strangerIn,
} from './identity.js';
export { attribution, nameForOthers, plainName, type Named } from './names.js';
export { hasOutsideWords, isOutsideLine, isOutsider } from './outside-text.js';
export { newPairingCode, readPairingCode } from './pairing-code.js';
export {
  addressesOf,
  destinationOf,
  directParty,
  hasChannel,
  managerParty,
  partyNamed,
  presenceOf,
  speakerOf,
} from './parties.js';
export { withAddedMembers, withoutPerson, withPairings } from './policy-edits.js';
export { needsProfile } from './profiles.js';
export { emptyPeople, isKnownStranger, profileOf, userKey, withoutOldKnocks } from './state.js';
export { announceStranger } from './strangers.js';
export { keyedDigestOf, keysOf, passDigestOf, PERSONAL_PREFIX, type TokenKey } from './tokens.js';
export {
  canSee,
  isVisible,
  mayName,
  scopeOfLine,
  scopeOfParty,
  viewerOfParty,
  viewerOfTurn,
  type Viewer,
} from './visibility.js';
export { whoIs } from './whoami.js';
export {
  inPresentZone,
  itineraryFrom,
  itineraryOf,
  knownZoneOf,
  Whereabouts,
  whereaboutsOf,
  withWhereabouts,
} from './zones.js';

export { asBlockQuote, asCodeBlock } from './blocks.js';
export { clip } from './clip.js';
export { sha256 } from './digest.js';
export { mentions } from './keywords.js';
export { anyOf, everywhere, literally, pattern } from './patterns.js';
export {
  asPlainText,
  defanged,
  leadsElsewhere,
  linksIn,
  wholeAddressesIn,
  withLinksFrom,
} from './plain-text.js';
export { isQuotedFrom } from './quotes.js';
export { bearsOn, mostRelevant, rarity, relevanceOf, type Matches } from './relevance.js';
export { isCode, shortCode } from './short-code.js';
export { shorten } from './shorten.js';
export { splitForGroup } from './split-for-group.js';
export { FENCE, split } from './split-markdown.js';
export { indexTermsOf, termsOf } from './terms.js';

export type { CodeFacts } from './facts.js';
export { codeFactSections } from './sections.js';

export * from './change.js';
export { review } from './review.js';
export * from './supervisor.js';

export { type LocalOptions, reviewLocally } from './local.js';

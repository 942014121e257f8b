export { type LocalOptions, reviewLocally } from './local.js';
export { type ChangeOptions, driveChange } from './local-change.js';

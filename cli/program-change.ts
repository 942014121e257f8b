import type { Define } from './define.js';

export function defineChangeCommands(_define: Define): void {}

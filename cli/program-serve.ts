import type { Define } from './define.js';

export function defineServeCommands(_define: Define): void {}

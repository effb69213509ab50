import type { Commands } from '../command.js';

export const dedupeCommands: Commands = () => undefined;

import type { Commands } from '../command.js';

export const modelCommands: Commands = () => undefined;

import type { Commands } from '../command.js';

export const importCommands: Commands = () => undefined;

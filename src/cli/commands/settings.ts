import type { Commands } from '../command.js';

export const settingsCommands: Commands = () => undefined;

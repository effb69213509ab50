import type { Commands } from '../command.js';

export const stewardCommands: Commands = () => undefined;

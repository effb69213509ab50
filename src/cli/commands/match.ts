import type { Commands } from '../command.js';

export const matchCommands: Commands = () => undefined;

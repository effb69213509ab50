import type { Commands } from '../command.js';

export const parseCommands: Commands = () => undefined;
